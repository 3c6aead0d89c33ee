import heapq

M = ["S..#.", ".#...", "...#E"]
h = [(0, 0, 0)]
seen = set()
while h:
    d, r, c = heapq.heappop(h)
    if (r, c) in seen:
        continue
    seen.add((r, c))
    if M[r][c] == "E":
        break
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= a < 3 and 0 <= b < 5 and M[a][b] != "#":
            heapq.heappush(h, (d + 1, a, b))
