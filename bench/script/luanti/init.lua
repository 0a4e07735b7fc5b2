-- The work of ../access/init.lua, as a mod for Luanti. It prints the least seconds of each.
-- luacheck: read globals minetest VoxelManip

local STONE, BRICKS = "access:stone", "access:bricks"
minetest.register_node(STONE, {})
minetest.register_node(BRICKS, {})
local low, high = {x = 0, y = 0, z = 0}, {x = 47, y = 47, z = 47}
local get, set = minetest.get_node, minetest.set_node

local function single()
    local at, stone, bricks = {}, {name = STONE}, {name = BRICKS}
    for y = 0, 47 do
        for z = 0, 47 do
            for x = 0, 47 do
                at.x, at.y, at.z = x, y, z
                set(at, get(at).name == STONE and bricks or stone)
            end
        end
    end
end

local function bulk()
    local stone, bricks = minetest.get_content_id(STONE), minetest.get_content_id(BRICKS)
    local area = VoxelManip(low, high)
    local blocks = area:get_data()
    for i = 1, #blocks do blocks[i] = blocks[i] == stone and bricks or stone end
    area:set_data(blocks)
    area:write_to_map(false)
end

local function least_seconds(work)
    local least = math.huge
    for _ = 1, 5 do
        local start = minetest.get_us_time()
        work()
        least = math.min(least, (minetest.get_us_time() - start) / 1e6)
    end
    return least
end

minetest.after(0, minetest.emerge_area, low, high, function(_, _, left)
    if left > 0 then return end
    minetest.after(0, function()
        single()
        for i = 0, 48 * 48 * 48 - 1, 7 do
            set({x = i % 48, y = math.floor(i / 48) % 48, z = math.floor(i / (48 * 48))}, {name = BRICKS})
        end
        local single_seconds, bulk_seconds = least_seconds(single), least_seconds(bulk)
        assert(get(low).name == BRICKS and get({x = 1, y = 0, z = 0}).name == STONE)
        print("seconds " .. single_seconds .. " " .. bulk_seconds)
        minetest.request_shutdown()
    end)
end)
