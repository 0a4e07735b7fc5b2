// Numeric ids, and the states that their data values stand for.
//
// `{a|b|c@N}` is a choice by as many bits of the data value as it needs, from bit N, and the first
// stands in for any that is not listed. `{#M}` is the data value masked by M. `$x` is one of the
// abbreviations.
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace talus {

inline constexpr auto legacy_abbreviations = std::to_array<
    std::pair<std::string_view, std::string_view>>({
    {"$stairs", "_stairs[facing={east|west|south|north},half={bottom|top@2},shape=straight,$dry]"},
    {"$slab", "_slab[type={bottom|top@3},$dry]"},
    {"$double", "_slab[type=double,$dry]"},
    {"$trapdoor",
     "_trapdoor[facing={north|south|west|east},open={false|true@2},half={bottom|top@3},powered="
     "false,$dry]"},
    {"$gate", "_fence_gate[$facing,open={false|true@2},powered={false|true@3},in_wall=false]"},
    {"$button",
     "_button[face={ceiling|wall|wall|wall|wall|floor},facing={north|east|west|south|north},"
     "powered={false|true@3}]"},
    {"$leaves", "_leaves[persistent={false|true@2},distance=1,$dry]"},
    {"$track",
     "[shape={north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south},"
     "powered={false|true@3},$dry]"},
    {"$log", "_{log|log|log|wood@2}[axis={y|x|z|y@2}]"},
    {"$cap",
     "_mushroom_block[down=false,up={false|true|true|true|true|true|true|true|true|true|false|"
     "false|false|false|true|true},north=true,east=true,south=true,west=true]"},
    {"$wood", "{oak|spruce|birch|jungle|acacia|dark_oak}"},
    {"$stone",
     "{smooth_stone|sandstone|petrified_oak|cobblestone|brick|stone_brick|nether_brick|quartz}"},
    {"$dye",
     "{white|orange|magenta|light_blue|yellow|lime|pink|gray|light_gray|cyan|purple|blue|brown|"
     "green|red|black}"},
    {"$facing", "facing={south|west|north|east}"},
    {"$wall", "facing={north|north|north|south|west|east}"},
    {"$six", "facing={down|up|north|south|west|east}"},
    {"$dry", "waterlogged=false"},
});

/// A line for each id from 0, starting with its number.
inline constexpr std::string_view legacy_table = R"(
0 air
1 {stone|granite|polished_granite|diorite|polished_diorite|andesite|polished_andesite}
2 grass_block[snowy=false]
3 {dirt|coarse_dirt|podzol[snowy=false]}
4 cobblestone
5 $wood_planks
6 $wood_sapling[stage={0|1@3}]
7 bedrock
8 water[level={#15}]
9 water[level={#15}]
10 lava[level={#15}]
11 lava[level={#15}]
12 {sand|red_sand}
13 gravel
14 gold_ore
15 iron_ore
16 coal_ore
17 {oak|spruce|birch|jungle}$log
18 {oak|spruce|birch|jungle}$leaves
19 {sponge|wet_sponge}
20 glass
21 lapis_ore
22 lapis_block
23 dispenser[$six,triggered={false|true@3}]
24 {sandstone|chiseled_sandstone|cut_sandstone}
25 note_block[instrument=harp,note=0,powered=false]
26 red_bed[$facing,occupied={false|true@2},part={foot|head@3}]
27 powered_rail$track
28 detector_rail$track
29 sticky_piston[$six,extended={false|true@3}]
30 cobweb
31 {dead_bush|short_grass|fern}
32 dead_bush
33 piston[$six,extended={false|true@3}]
34 piston_head[$six,short=false,type={normal|sticky@3}]
35 $dye_wool
36 moving_piston[$six,type={normal|sticky@3}]
37 dandelion
38 {poppy|blue_orchid|allium|azure_bluet|red_tulip|orange_tulip|white_tulip|pink_tulip|oxeye_daisy}
39 brown_mushroom
40 red_mushroom
41 gold_block
42 iron_block
43 $stone$double
44 $stone$slab
45 bricks
46 tnt[unstable={false|true}]
47 bookshelf
48 mossy_cobblestone
49 obsidian
50 {torch|wall_torch[facing=east]|wall_torch[facing=west]|wall_torch[facing=south]|wall_torch[facing=north]}
51 fire[age={#15},east=false,north=false,south=false,up=false,west=false]
52 spawner
53 oak$stairs
54 chest[$wall,type=single,$dry]
55 redstone_wire[power={#15}]
56 diamond_ore
57 diamond_block
58 crafting_table
59 wheat[age={#7}]
60 farmland[moisture={#7}]
61 furnace[$wall,lit=false]
62 furnace[$wall,lit=true]
63 oak_sign[rotation={#15},$dry]
64 oak_door
65 ladder[$wall,$dry]
66 rail[shape={north_south|east_west|ascending_east|ascending_west|ascending_north|ascending_south|south_east|south_west|north_west|north_east},$dry]
67 cobblestone$stairs
68 oak_wall_sign[$wall,$dry]
69 lever[face={ceiling|wall|wall|wall|wall|floor|floor|ceiling},facing={west|east|west|south|north|north|west|north},powered={false|true@3}]
70 stone_pressure_plate[powered={false|true}]
71 iron_door
72 oak_pressure_plate[powered={false|true}]
73 redstone_ore[lit=false]
74 redstone_ore[lit=true]
75 redstone_{torch[|wall_torch[facing=east,|wall_torch[facing=west,|wall_torch[facing=south,|wall_torch[facing=north,}lit=false]
76 redstone_{torch[|wall_torch[facing=east,|wall_torch[facing=west,|wall_torch[facing=south,|wall_torch[facing=north,}lit=true]
77 stone$button
78 snow[layers={1|2|3|4|5|6|7|8}]
79 ice
80 snow_block
81 cactus[age={#15}]
82 clay
83 sugar_cane[age={#15}]
84 jukebox[has_record={false|true}]
85 oak_fence[$dry]
86 carved_pumpkin[$facing]
87 netherrack
88 soul_sand
89 glowstone
90 nether_portal[axis={x|x|z}]
91 jack_o_lantern[$facing]
92 cake[bites={0|1|2|3|4|5|6}]
93 repeater[$facing,delay={1|2|3|4@2},locked=false,powered=false]
94 repeater[$facing,delay={1|2|3|4@2},locked=false,powered=true]
95 $dye_stained_glass
96 oak$trapdoor
97 infested_{stone|cobblestone|stone_bricks|mossy_stone_bricks|cracked_stone_bricks|chiseled_stone_bricks}
98 {|mossy_|cracked_|chiseled_}stone_bricks
99 brown$cap
100 red$cap
101 iron_bars[$dry]
102 glass_pane[$dry]
103 melon
104 pumpkin_stem[age={#7}]
105 melon_stem[age={#7}]
106 vine[south={false|true},west={false|true@1},north={false|true@2},east={false|true@3},up=false]
107 oak$gate
108 brick$stairs
109 stone_brick$stairs
110 mycelium[snowy=false]
111 lily_pad
112 nether_bricks
113 nether_brick_fence[$dry]
114 nether_brick$stairs
115 nether_wart[age={#3}]
116 enchanting_table
117 brewing_stand[has_bottle_0={false|true},has_bottle_1={false|true@1},has_bottle_2={false|true@2}]
118 {cauldron|water_cauldron[level=1]|water_cauldron[level=2]|water_cauldron[level=3]}
119 end_portal
120 end_portal_frame[$facing,eye={false|true@2}]
121 end_stone
122 dragon_egg
123 redstone_lamp[lit=false]
124 redstone_lamp[lit=true]
125 $wood$double
126 $wood$slab
127 cocoa[$facing,age={0|1|2@2}]
128 sandstone$stairs
129 emerald_ore
130 ender_chest[$wall,$dry]
131 tripwire_hook[$facing,attached={false|true@2},powered={false|true@3}]
132 tripwire[powered={false|true},attached={false|true@2},disarmed={false|true@3},east=false,north=false,south=false,west=false]
133 emerald_block
134 spruce$stairs
135 birch$stairs
136 jungle$stairs
137 command_block[$six,conditional={false|true@3}]
138 beacon
139 {|mossy_}cobblestone_wall[$dry]
140 flower_pot
141 carrots[age={#7}]
142 potatoes[age={#7}]
143 oak$button
144 skeleton_{skull[rotation=0]|skull[rotation=0]|wall_skull[facing=north]|wall_skull[facing=south]|wall_skull[facing=west]|wall_skull[facing=east]}
145 {|chipped_|damaged_@2}anvil[$facing]
146 trapped_chest[$wall,type=single,$dry]
147 light_weighted_pressure_plate[power={#15}]
148 heavy_weighted_pressure_plate[power={#15}]
149 comparator[$facing,mode={compare|subtract@2},powered={false|true@3}]
150 comparator[$facing,mode={compare|subtract@2},powered={false|true@3}]
151 daylight_detector[inverted=false,power={#15}]
152 redstone_block
153 nether_quartz_ore
154 hopper[facing={down|down|north|south|west|east},enabled={true|false@3}]
155 {quartz_block|chiseled_quartz_block|quartz_pillar[axis=y]|quartz_pillar[axis=x]|quartz_pillar[axis=z]}
156 quartz$stairs
157 activator_rail$track
158 dropper[$six,triggered={false|true@3}]
159 $dye_terracotta
160 $dye_stained_glass_pane[$dry]
161 {acacia|dark_oak}$leaves
162 {acacia|dark_oak}$log
163 acacia$stairs
164 dark_oak$stairs
165 slime_block
166 barrier
167 iron$trapdoor
168 {prismarine|prismarine_bricks|dark_prismarine}
169 sea_lantern
170 hay_block[axis={y|x|z@2}]
171 $dye_carpet
172 terracotta
173 coal_block
174 packed_ice
175 {sunflower|lilac|tall_grass|large_fern|rose_bush|peony}[half={lower|upper@3}]
176 white_banner[rotation={#15}]
177 white_wall_banner[$wall]
178 daylight_detector[inverted=true,power={#15}]
179 {|chiseled_|cut_}red_sandstone
180 red_sandstone$stairs
181 red_sandstone$double
182 red_sandstone$slab
183 spruce$gate
184 birch$gate
185 jungle$gate
186 dark_oak$gate
187 acacia$gate
188 spruce_fence[$dry]
189 birch_fence[$dry]
190 jungle_fence[$dry]
191 dark_oak_fence[$dry]
192 acacia_fence[$dry]
193 spruce_door
194 birch_door
195 jungle_door
196 acacia_door
197 dark_oak_door
198 end_rod[$six]
199 chorus_plant[down=true,up=true,east=false,north=false,south=false,west=false]
200 chorus_flower[age={0|1|2|3|4|5}]
201 purpur_block
202 purpur_pillar[axis={y|x|z@2}]
203 purpur$stairs
204 purpur$double
205 purpur$slab
206 end_stone_bricks
207 beetroots[age={#3}]
208 dirt_path
209 end_gateway
210 repeating_command_block[$six,conditional={false|true@3}]
211 chain_command_block[$six,conditional={false|true@3}]
212 frosted_ice[age={#3}]
213 magma_block
214 nether_wart_block
215 red_nether_bricks
216 bone_block[axis={y|x|z@2}]
217 structure_void
218 observer[$six,powered={false|true@3}]
219 white_shulker_box[$six]
220 orange_shulker_box[$six]
221 magenta_shulker_box[$six]
222 light_blue_shulker_box[$six]
223 yellow_shulker_box[$six]
224 lime_shulker_box[$six]
225 pink_shulker_box[$six]
226 gray_shulker_box[$six]
227 light_gray_shulker_box[$six]
228 cyan_shulker_box[$six]
229 purple_shulker_box[$six]
230 blue_shulker_box[$six]
231 brown_shulker_box[$six]
232 green_shulker_box[$six]
233 red_shulker_box[$six]
234 black_shulker_box[$six]
235 white_glazed_terracotta[$facing]
236 orange_glazed_terracotta[$facing]
237 magenta_glazed_terracotta[$facing]
238 light_blue_glazed_terracotta[$facing]
239 yellow_glazed_terracotta[$facing]
240 lime_glazed_terracotta[$facing]
241 pink_glazed_terracotta[$facing]
242 gray_glazed_terracotta[$facing]
243 light_gray_glazed_terracotta[$facing]
244 cyan_glazed_terracotta[$facing]
245 purple_glazed_terracotta[$facing]
246 blue_glazed_terracotta[$facing]
247 brown_glazed_terracotta[$facing]
248 green_glazed_terracotta[$facing]
249 red_glazed_terracotta[$facing]
250 black_glazed_terracotta[$facing]
251 $dye_concrete
252 $dye_concrete_powder
255 structure_block[mode={save|load|corner|data}]
)";

}  // namespace talus
