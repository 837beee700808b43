web: python -m forethought serve --host 0.0.0.0 --port $PORT --proxies 1 --no-browser
