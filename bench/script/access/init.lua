-- Reads and writes, singly and in bulk. ../luanti/init.lua does the same work.

local get, set = talus.get, talus.set

talus.command("single", function()
    for y = 0, 47 do
        for z = 0, 47 do
            for x = 0, 47 do set(x, y, z, get(x, y, z) == "stone" and "bricks" or "stone") end
        end
    end
end)

talus.command("bulk", function()
    local blocks = talus.read(0, 0, 0, 47, 47, 47)
    for i = 1, #blocks do blocks[i] = blocks[i] == "stone" and "bricks" or "stone" end
    talus.write(0, 0, 0, 47, 47, 47, blocks)
end)

talus.command("prepare", function()
    talus.fill(0, 0, 0, 47, 47, 47, "stone")
    for i = 0, 48 * 48 * 48 - 1, 7 do set(i % 48, i // 48 % 48, i // (48 * 48), "bricks") end
end)

-- A machine counts in its data, and shows the count in its state.
local function work(x, y, z)
    local count = (talus.data(x, y, z) or 0) + 1
    talus.set_data(x, y, z, count)
    set(x, y, z, count % 2 == 0 and "machine" or "machine[odd=true]")
    talus.schedule(x, y, z, 1)
end
talus.block("machine", {colour = "#808080", properties = {odd = false}, on_tick = work})

talus.command("machines", function()
    for i = 0, 9999 do
        local x, z = i % 100 - 101, i // 100 - 101
        set(x, 1, z, "machine")
        talus.schedule(x, 1, z, (i % 20 + 1) / 20)
    end
end)
