-- A right tunnel bot.
local ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
local height = tonumber(io.read():match("%d+ (%d+)"))
local rooms = {}
for y = 0, height - 1 do
    rooms[y] = {}
    for room in io.read():gmatch("%d+") do
        table.insert(rooms[y], tonumber(room))
    end
end
io.read()
while true do
    local across, down, side = io.read():match("(%d+) (%d+) (%a)")
    local x, y = tonumber(across), tonumber(down)
    local at = rooms[y][x + 1] * 3 + ("TLR"):find(side)
    local step = ({ l = { -1, 0 }, r = { 1, 0 }, d = { 0, 1 } })[ways:sub(at, at)]
    print((x + step[1]) .. " " .. (y + step[2]))
end
