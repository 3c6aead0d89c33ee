def depth(d):
    return (
        1 + max((depth(v) for v in d.values()), default=0) if isinstance(d, dict) else 0
    )


depth({"a": {"b": 1}, "c": {"d": {"e": 2}}})
