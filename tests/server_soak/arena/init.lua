-- A pen in the air over each town, where players fight beasts and each other.
local floor, radius, towns, spacing = 40, 8, 4, 2000

talus.kind("beast", {model = "boar", width = 1, height = 1.8, speed = 2})

local function town_of(player)
    return tonumber(player:match("%d+")) % towns * spacing
end

local function anywhere(town)
    return town + math.random(2 - radius, radius - 2), floor + 1, math.random(2 - radius, radius - 2)
end

talus.on("join", function(player)
    local x = town_of(player)
    if talus.get(x, floor, 0) == "air" then
        talus.fill(x - radius, floor, -radius, x + radius, floor + 5, radius, "stone")
        talus.fill(x + 1 - radius, floor + 1, 1 - radius, x + radius - 1, floor + 5, radius - 1, "air")
    end
    talus.teleport(player, anywhere(x))
    talus.set_player(player, {flying = false})
    talus.show(player, "score", {hud = true, widgets = {{label = "Kills: {kills}"}}}, {kills = 0})
end)

talus.every(0.5, function()
    for town = 0, (towns - 1) * spacing, spacing do
        if talus.get(town, floor, 0) ~= "air" and #talus.entities(town, floor, 0, 2 * radius, "beast") < 10 then
            local x, y, z = anywhere(town)
            talus.steer(talus.spawn("beast", x, y, z, {health = 2}), "wander")
        end
    end
end)

-- Blows that miss leave the pen whole.
talus.on("dig", function() return true end)

talus.on("hit", function(player, id)
    local beast = talus.entity(id)
    if beast.kind ~= "beast" then return true end
    talus.particles("sparks", beast.x, beast.y + 1, beast.z, 4)
    if beast.data.health > 1 then
        talus.set_entity(id, {data = {health = beast.data.health - 1}, velocity = {0, 4, 0}})
        return true
    end
    talus.remove(id)
    talus.take(player, "wheat", 8)
    talus.drop(beast.x, beast.y + 1, beast.z, "wheat")
    talus.storage.kills = (talus.storage.kills or 0) + 1
    talus.update(player, "score", {kills = talus.storage.kills})
    return true
end)

talus.command("shove", function(_, player)
    local me = talus.player(player)
    for _, name in ipairs(talus.players()) do
        local other = talus.player(name)
        if name ~= player and math.abs(other.x - me.x) + math.abs(other.z - me.z) < 6 then
            talus.teleport(name, anywhere(town_of(name)))
            return "shoved"
        end
    end
    return "missed"
end)

talus.command("kills", function() return tostring(talus.storage.kills or 0) end)
