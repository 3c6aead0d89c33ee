def perms(s):
    if not s:
        yield ""
        return
    for i, c in enumerate(s):
        for p in perms(s[:i] + s[i + 1 :]):
            yield c + p


print(list(perms("ab")))
