-- What everyone works towards, and the corner of the screen that shows it.

local GOALS = {
    {name = "harvest", need = 12, text = "Harvest ripe wheat"},
    {name = "shear", need = 4, text = "Shear a sheep: right-click it"},
    {name = "bread", need = 4, text = "Bake flour in a furnace"},
    {name = "iron", need = 3, text = "Smelt the ore that is in stone"},
    {name = "convey", need = 8, text = "Carry things on a conveyor"},
    {name = "fly", need = 100, text = "Fly an airship"},
}

local function values()
    local all = {}
    for _, goal in ipairs(GOALS) do
        local done = talus.storage["goal/" .. goal.name] or 0
        all[goal.name] = ("%d/%d  %s"):format(done, goal.need, goal.text)
        all[goal.name .. "_met"] = done >= goal.need
    end
    return all
end

local function show(player)
    local widgets = {{label = "Homestead", tone = "accent"}}
    for _, goal in ipairs(GOALS) do
        widgets[#widgets + 1] = {label = "{" .. goal.name .. "}", when = "!" .. goal.name .. "_met"}
    end
    local layout = {hud = true, anchor = {1, 0}, offset = {-8, 8}, width = 340, widgets = widgets}
    talus.show(player, "goals", layout, values())
end

talus.on("join", show)
for _, player in ipairs(talus.players()) do show(player) end -- after a reload

local goals = {}

function goals.advance(name, by)
    for _, goal in ipairs(GOALS) do
        local done = talus.storage["goal/" .. name] or 0
        if goal.name == name and done < goal.need then
            talus.storage["goal/" .. name] = math.min(done + by, goal.need)
            if done + by >= goal.need then talus.say("Done: " .. goal.text) end
            for _, player in ipairs(talus.players()) do talus.update(player, "goals", values()) end
        end
    end
end

return goals
