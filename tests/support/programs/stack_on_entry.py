g = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]
st = [[0, 0]]
while st:
    r, c = st.pop()
    if not (0 <= r < 3 and 0 <= c < 3) or g[r][c]:
        continue
    g[r][c] = 2
    st.extend([[r + 1, c], [r - 1, c], [r, c + 1], [r, c - 1]])
