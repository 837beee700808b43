"""How often a study's report finds a difference among identical settings."""

from tests.studies.chance import share_called_different

STUDIES = 2000


def main():
    for settings, seeds in [(2, 5), (2, 10), (2, 20), (2, 100), (5, 20)]:
        shares = (share_called_different(STUDIES, seeds, [rate] * settings) for rate in (1, 0.7))
        always, mostly = (f"{share:.1%}" for share in shares)
        print(
            f"{settings} settings of {seeds} seeds: {always} where all runs succeed,"
            f" {mostly} where 70% do",
            flush=True,
        )


if __name__ == "__main__":
    main()
