-- luacheck: read globals minetest VoxelArea
-- Luanti's half of the comparison: it holds the camera, turns it once there is a file `turn`, and
-- lays the ground of the file `heights.r16` if there is one.
local folder = minetest.get_modpath("peer")

minetest.register_on_joinplayer(function(player)
    player:set_physics_override({speed = 0, jump = 0})
    player:set_pos(minetest.setting_get_pos("static_spawnpoint"))
    player:set_look_horizontal(0)
    player:set_look_vertical(math.rad(10))
    player:set_lighting({shadows = {intensity = 0.33}})
    player:set_clouds({speed = {x = 0, z = 0}})
end)

local yaw = 0
minetest.register_globalstep(function(seconds)
    local signal = io.open(folder .. "/turn")
    if not signal then return end
    signal:close()
    yaw = yaw - math.rad(36) * seconds
    minetest.get_connected_players()[1]:set_look_horizontal(yaw)
end)

local file = io.open(folder .. "/heights.r16", "rb")
if not file then return end
local heights = file:read("*a")
file:close()
local side = math.sqrt(#heights / 2)
local grass = minetest.get_content_id("default:dirt_with_grass")
local stone = minetest.get_content_id("default:stone")

-- Luanti's north is +z, so rows run towards -z.
minetest.register_on_generated(function(low, high)
    local manip, from, to = minetest.get_mapgen_object("voxelmanip")
    local area, data = VoxelArea:new({MinEdge = from, MaxEdge = to}), manip:get_data()
    for z = low.z, high.z do
        for x = low.x, high.x do
            local at = 2 * (math.max(0, math.min(side - 1, -z)) * side + math.max(0, math.min(side - 1, x)))
            local top = heights:byte(at + 1) + 256 * heights:byte(at + 2)
            for y = low.y, math.min(high.y, top) do
                data[area:index(x, y, z)] = y == top and grass or stone
            end
        end
    end
    manip:set_data(data)
    manip:set_lighting({day = 0, night = 0})
    manip:calc_lighting()
    manip:write_to_map()
end)
