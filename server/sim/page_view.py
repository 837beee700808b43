"""What the models' views are made of. `static/core/page-view.js` is the page's side."""

from typing import Annotated

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from .schema import Schema

MOST_RUNS = 5
RunIndex = Annotated[int, Field(ge=0, lt=MOST_RUNS)]
Count = Annotated[int, Field(ge=0, lt=2**53)]


class PageView(Schema):
    """A view, or a part of one. Strict, since pages get it as it came, perhaps from a stranger."""

    model_config = ConfigDict(strict=True, alias_generator=to_camel)
