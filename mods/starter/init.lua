-- Save this file while you play, and the game reloads it.

talus.block("bell", {
    colour = "#d0a020",
    boxes = {{4, 2, 4, 12, 11, 12}, {3, 0, 3, 13, 2, 13}, {7, 11, 7, 9, 14, 9}},
    keys = {sound = "metal"},
    on_use = function(x, y, z, player)
        talus.storage.rings = (talus.storage.rings or 0) + 1 -- saved with the blocks
        talus.sound("ui/success", x, y, z)
        talus.particles("sparks", x + 0.5, y + 0.8, z + 0.5)
        talus.say((player or "Someone") .. " rang the bell")
    end,
})

talus.command("rings", function()
    return "The bell has rung " .. (talus.storage.rings or 0) .. " times"
end)

talus.on("join", function(player)
    if talus.count(player, "bell") == 0 then talus.give(player, "bell") end
end)
