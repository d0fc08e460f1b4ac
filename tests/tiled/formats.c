// Reading files: every format, and what is said of broken ones.
#include "support.h"

#include <math.h>

static void expect_cells(const char *name)
{
    renew_world();
    const tecs_tiled_map *map = show_file(name).map;
    const uint32_t wanted[] = {1, 0, 2 | H, 16};
    for (int i = 0; i < 4; i++)
        assert_int_equal(tecs_tiled_get_tile(map, 0, i % 2, i / 2), wanted[i]);
}

TEST(every_encoding_gives_the_same_cells)
{
    static const char *const compressed[][2] = {
        {"", "AQAAAAAAAAACAACAEAAAAA=="},
        {"zlib", "eJxjZIAAJgaGBgEgDQAC8ACU"},
        {"gzip", "H4sIAAAAAAACA2NkgAAmBoYGASANALQ6CeEQAAAA"},
        {"zstd", "KLUv/QRYgQAAAQAAAAAAAAACAACAEAAAAGrQpbk="},
    };
    for (int i = 0; i < 4; i++) {
        write_map(GRID "width='2' height='2'",
                  ATLAS "<layer><data encoding='base64' compression='%s'>\n %s\n</data></layer>", compressed[i][0],
                  compressed[i][1]);
        expect_cells("map.tmx");
        char json[512];
        snprintf(json, sizeof json,
                 "{" JSON_GRID JSON_ATLAS
                 "'layers':[{'data':'%s','compression':'%s','encoding':'base64','type':'tilelayer'}]}",
                 compressed[i][1], compressed[i][0]);
        write_json("map.tmj", json);
        expect_cells("map.tmj");
    }
    write_map(GRID "width='2' height='2'",
              ATLAS "<layer><data><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='16'/></data></layer>");
    expect_cells("map.tmx");
    write_json("map.json", "{" JSON_GRID JSON_ATLAS "'layers':[{'type':'tilelayer','data':[1.0,'0',2147483650,16]}]}");
    expect_cells("map.json");
}

enum {
    LARGE = 300
};

static uint32_t varied_gid(int cell)
{
    uint32_t scrambled = (uint32_t)cell * 2654435761U;
    return cell % 7 ? (scrambled >> 8) % 17 : (scrambled % 16 + 1) | (scrambled & (H | V | D));
}

// Gids of every length, between comments and character references, so that pieces of the file end in all of those.
static void write_large_map(const char *last_line)
{
    FILE *file = fopen(path_of("map.tmx"), "wb");
    assert_non_null(file);
    fprintf(file, "<map " GRID "width='%d' height='%d'>%s<layer><data encoding='csv'>", LARGE, LARGE, ATLAS);
    for (int i = 0; i < LARGE * LARGE; i++) {
        fprintf(file, "%s%0*u", i % LARGE ? "" : "\r\n", i % 11, varied_gid(i));
        if (i == 20000)
            fprintf(file, "<!--%0200000d-->", 0);
        fputs(i % 30011 ? "," : "&#44;<![CDATA[ ]]>", file);
    }
    fprintf(file, "\n%s</data></layer></map>", last_line);
    fclose(file);
}

TEST(a_large_layer_reads_cell_for_cell_and_line_for_line)
{
    write_large_map("x");
    expect_refusal("map.tmx", "map.tmx:302: 'x' does not belong in CSV");
    write_large_map("<");
    expect_refusal("map.tmx", "map.tmx:302: invalid XML");
    write_large_map("");
    const tecs_tiled_map *map = show_file("map.tmx").map;
    for (int i = 0; i < LARGE * LARGE; i++)
        assert_int_equal(tecs_tiled_get_tile(map, 0, i % LARGE, i / LARGE), varied_gid(i));
}

// The same gids in an array, and with the size before them, which lets a TMX layer be filled as it is read.
TEST(a_large_layer_reads_alike_from_json_and_with_its_own_size)
{
    for (int json = 0; json < 2; json++) {
        FILE *file = fopen(path_of("map"), "w");
        assert_non_null(file);
        fputs(json ? "{\"layers\":[{\"name\":\"[[[\",\"type\":\"tilelayer\",\"data\":["
                   : "<map " GRID "width='300' height='300'>" ATLAS
                     "<layer width='300' height='300'><data encoding='csv'>",
              file);
        for (int i = 0; i < LARGE * LARGE; i++)
            fprintf(file, "%s%u%s", !i ? "" : i % LARGE ? ", " : ",\n", varied_gid(i), json && i == 80000 ? ".0" : "");
        fputs(json ? "]}],\"orientation\":\"orthogonal\",\"tilewidth\":8,\"tileheight\":8,\"width\":300,\"height\":300,"
                     "\"tilesets\":[{\"firstgid\":1,\"tilewidth\":8,\"tileheight\":8,\"image\":\"a.png\"}]}"
                   : "</data></layer></map>",
              file);
        fclose(file);
        renew_world();
        const tecs_tiled_map *map = show_file("map").map;
        for (int i = 0; i < LARGE * LARGE; i++)
            assert_int_equal(tecs_tiled_get_tile(map, 0, i % LARGE, i / LARGE), varied_gid(i));
    }
    write_repeated("bad", "{\"layers\":[{\"data\":[", "1,22,333,4444,55555,\n", 9000,
                   "4294967296,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]}]}");
    expect_refusal("bad", "bad:9001: a tile id does not fit");
}

TEST(what_old_and_odd_files_hold_is_read_as_tiled_reads_it)
{
    write_file("t.tx",
               "<template><object width='30' height='20' gid='1'/><tileset firstgid='1' source='s.tsx'/></template>");
    write_file(
        "s.tsx",
        "<tileset tilewidth='8' tileheight='8'><image source='a.png'/><tile id='0' type='old' class='new'>" PROPERTY(
            "a", "tile") "<objectgroup><properties><property name='a' value='shapes'/>"
                         "<property name='b' value='shapes'/></properties></objectgroup></tile></tileset>");
    write_json("map.tmj",
               "{" JSON_GRID JSON_ATLAS "'infinite':true,'layers':[{'type':'tilelayer','startx':-17,'starty':3,"
               "'width':2,'height':1,'data':[1,2]},{'type':'objectgroup','objects':[{'template':'t.tx','width':0,'"
               "height':0,'gid':0}]}]}");
    const tecs_tiled_map *map = show_file("map.tmj").map;
    assert_int_equal(tecs_tiled_get_tile(map, 0, -16, 3), 2);
    const tecs_tiled_object *object = map->layers[1].objects;
    assert_true(object->width == 30 && object->height == 20 && object->gid == 17);
    assert_string_equal(object->class_name, "new");
    assert_string_equal(tecs_tiled_text(object->properties, "a", ""), "tile");
    assert_string_equal(tecs_tiled_text(object->properties, "b", ""), "shapes");
}

TEST(a_file_loads_as_people_save_it)
{
    write_sheet("mes images/été.png", 32, 32, 2);
    write_json("mes cartes/jeu.tsj", "\xef\xbb\xbf{\r\n'tilewidth':8,'tileheight':8,'novel':[{'data':[1]}],\r\n"
                                     "'image':'..\\\\mes images\\\\\\u00e9t\\u00e9.png'}\r\n");
    write_file("mes cartes/île.tmx",
               "\xef\xbb\xbf<?xml version='1.0' encoding='UTF-8'?>\r\n<map " GRID "width='2' height='2' novel='1'>\r\n"
               "<novel><layer/></novel><!-- a remark --><tileset firstgid='1' source='.\\jeu.tsj'/>\r\n"
               "<layer mode='novel'><novel/>" CSV("\r\n1, 0,\r\n2147483650,16\r\n") "</layer></map>\r\n");
    expect_cells("mes cartes\\île.tmx");
    assert_int_equal(tecs_tiled_load(world, "./mes cartes/île.tmx").id, 1);
    draw(0, 0, 8, 8);
    expect_pixel(0, 0, FROM(2, 0, 0));
}

TEST(the_json_of_tiled_1_0_loads)
{
    write_json(
        "old.json",
        "{'version':1," JSON_GRID "'properties':{'lives':3,'data':'x'},'propertytypes':{'lives':'int'},"
        "'tilesets':[{'firstgid':1,'tilewidth':8,'tileheight':8,'image':'a.png',"
        "'tileproperties':{'2':{'hot':true}},'tiles':{'2':{'type':'Lava','animation':[{'tileid':3,'duration':250}]}}}],"
        "'layers':[{'type':'imagelayer','image':'a.png','x':5,'y':6}]}");
    const tecs_tiled_map *map = show_file("old.json").map;
    assert_int_equal(tecs_tiled_find(map->properties, "lives")->type, TECS_TILED_INT);
    assert_string_equal(tecs_tiled_text(map->properties, "data", ""), "x");
    tecs_tiled_tile lava = tecs_tiled_tile_of(map, 3);
    assert_string_equal(lava.class_name, "Lava");
    assert_true(tecs_tiled_bool(lava.properties, "hot", false) && lava.frames[0].duration == 0.25);
    assert_true(map->layers[0].offset.x == 5 && map->layers[0].offset.y == 6);
}

TEST(an_animation_may_be_old_properties_or_name_tiles_that_are_gone)
{
    shown s = show_map(GRID "width='1' height='1'",
                       ATLAS_WITH("<tile id='0'><properties><property name='animation-delay0' value='25'/>"
                                  "<property name='animation-frame0' value='3'/></properties></tile><tile "
                                  "id='1'><animation><frame tileid='99' duration='5'/>"
                                  "<frame tileid='4' duration='5'/></animation></tile>"));
    tecs_tiled_tile old = tecs_tiled_tile_of(s.map, 1), shrunk = tecs_tiled_tile_of(s.map, 2);
    assert_true(old.frame_count == 1 && old.frames[0].id == 3 && old.frames[0].duration == 0.25);
    assert_true(shrunk.frame_count == 1 && shrunk.frames[0].id == 4);
}

static void expect_typed(tecs_tiled_properties all)
{
    assert_true(tecs_tiled_number(all, "f", 0) == -1.5 && tecs_tiled_bool(all, "b", false));
    assert_true(tecs_tiled_number(all, "c", 0) == 0x80112233 && tecs_tiled_find(all, "o")->type == TECS_TILED_OBJECT);
    tecs_tiled_properties stats = tecs_tiled_find(all, "stats")->members, list = tecs_tiled_find(all, "list")->members;
    assert_true(tecs_tiled_number(stats, "speed", 0) == 4 && tecs_tiled_find(stats, "speed")->type == TECS_TILED_FLOAT);
    assert_true(tecs_tiled_number(stats, "health", 0) == 10);
    assert_int_equal(list.count, 2);
    assert_true(list.at[0].number == 7);
    assert_string_equal(list.at[1].members.at[0].text, "deep");
}

TEST(properties_keep_their_types_and_take_defaults_from_the_project)
{
    write_json("game.tiled-project",
               "{'propertyTypes':[{'name':'Stats','type':'class','members':["
               "{'name':'speed','type':'float','value':1},{'name':'health','type':'int','value':10}]}]}");
    write_file(
        "maps/a.tmx",
        "<map " GRID "width='1' height='1'><properties><property name='f' type='float' value='-1.5'/>"
        "<property name='b' type='bool' value='true'/><property name='c' type='color' value='#80112233'/>"
        "<property name='o' type='object' value='3'/><property name='stats' type='class' propertytype='Stats'>"
        "<properties><property name='speed' type='float' value='4'/></properties></property>"
        "<property name='list' type='list'><item type='int' value='7'/><item type='list'><item value='deep'/></item>"
        "</property></properties></map>");
    write_json("maps/a.tmj", "{" JSON_GRID "'properties':[{'name':'f','type':'float','value':-1.5},"
                             "{'name':'b','type':'bool','value':true},{'name':'c','type':'color','value':'#80112233'},"
                             "{'name':'o','type':'object','value':3},{'name':'stats','type':'class','propertytype':'"
                             "Stats','value':{'speed':4}},"
                             "{'name':'list','type':'list','value':[{'type':'int','value':7},{'type':'list','value':[{'"
                             "type':'string','value':'deep'}]}]}]}");
    expect_typed(show_file("maps/a.tmx").map->properties);
    expect_typed(show_file("maps/a.tmj").map->properties);
}

TEST(objects_come_in_every_shape)
{
    write_json("t.tj", "{'type':'template','tileset':{'firstgid':1,'source':'a.tsx'},'object':{'gid':3}}");
    write_file("a.tsx", "<tileset tilewidth='8' tileheight='8'><image source='a.png'/></tileset>");
    write_map(GRID "width='1' height='1'",
              "<objectgroup><object/><object><ellipse/></object><object><capsule/></object>"
              "<object><point/></object><object><polygon points='0,0 1,2 3,4'/></object><object><polyline points='0,0 "
              "5,6'/></object>"
              "<object><text wrap='1' halign='right'>Olá</text></object><object template='t.tj'/></objectgroup>");
    write_json("map.tmj",
               "{" JSON_GRID
               "'layers':[{'type':'objectgroup','objects':[{'ellipse':false},{'ellipse':true},{'capsule':true},"
               "{'point':true},{'polygon':[{'x':0,'y':0},{'x':1,'y':2},{'x':3,'y':4}]},{'polyline':[{'x':0,'y':0},{'x':"
               "5,'y':6}]},"
               "{'text':{'text':'Olá','wrap':true,'halign':'right'}},{'template':'t.tj'}]}]}");
    for (int json = 0; json < 2; json++) {
        const tecs_tiled_object *objects = show_file(json ? "map.tmj" : "map.tmx").map->layers[0].objects;
        for (int shape = 0; shape <= TECS_TILED_TILE; shape++)
            assert_int_equal(objects[shape].shape, shape);
        assert_true(objects[4].point_count == 3 && objects[4].points[2].y == 4 && objects[5].points[1].x == 5);
        assert_string_equal(objects[6].label->text, "Olá");
        assert_true(objects[6].label->wrap && objects[7].width == 8);
    }
}

TEST(an_image_may_be_embedded)
{
    show_map(GRID "width='1' height='1'",
             "<imagelayer><image format='png'><data encoding='base64'>"
             "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGMQUDAAAACkAGE0Zn1yAAAAAElFTkSuQmCC"
             "</data></image></imagelayer>");
    draw(0, 0, 1, 1);
    expect_pixel(0, 0, 0x102030ff);
}

TEST(a_world_places_maps_by_name_and_by_pattern)
{
    for (int i = 0; i < 3; i++)
        write_file((const char *[]){"cave.tmx", "field_0_0.tmx", "field_-1_2.tmx"}[i],
                   "<map " GRID "width='1' height='1'>" ATLAS LAYER("%d") "</map>", i + 1);
    write_json("all.world", "{'type':'world','maps':[{'fileName':'cave.tmx','x':24,'y':8}],'patterns':[{'regexp':"
                            "'field_(-?\\\\d+)_(\\\\d+)\\\\.tmx','multiplierX':8,'multiplierY':8,'offsetX':8}]}");
    shown s = show_file("all.world");
    draw(0, 0, 32, 24);
    expect_pixel(24, 8, FROM(1, 0, 0));
    expect_pixel(8, 0, FROM(1, 8, 0));
    expect_pixel(0, 16, FROM(1, 16, 0));

    tecs_set(world, s.root, TECS(Disabled));
    assert_int_equal(count_of(MapPiece), 0);
    tecs_set(world, s.root, TECS(Tint, .b = 0));
    tecs_remove(world, s.root, Disabled);
    draw(0, 0, 32, 24);
    expect_pixel(24, 8, FROM(0, 0, 0));
    assert_int_equal(count_of(Boundaries2D), 4);
    tecs_remove(world, s.root, Tilemap);
    assert_int_equal(count_of(MapPiece) + count_of(Tilemap), 0);
}

TEST(cells_and_pixels_convert_both_ways_in_every_orientation)
{
    static const char *const grids[] = {
        "orientation='orthogonal'",
        "orientation='isometric'",
        "orientation='oblique' skewx='7' skewy='-3'",
        "orientation='staggered' staggeraxis='x' staggerindex='even'",
        "orientation='staggered' staggeraxis='y'",
        "orientation='hexagonal' hexsidelength='12' staggeraxis='x'",
        "orientation='hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='even'",
    };
    static const tecs_tiled_point centers[] = {{48, 50}, {32, 40}, {65.5, 45.5}, {32, 50},
                                               {48, 30}, {38, 60}, {64, 38}};
    for (size_t i = 0; i < sizeof grids / sizeof *grids; i++) {
        renew_world();
        write_file("map.tmx", "<map %s tilewidth='32' tileheight='20' width='3' height='3'/>", grids[i]);
        const tecs_tiled_map *map = show_file("map.tmx").map;
        tecs_tiled_point center = tecs_tiled_tile_center(map, 1, 2);
        assert_memory_equal(&center, &centers[i], sizeof center);
        for (int n = 0; n < 49 * 12; n++) { // around the centre, just inside the smallest of these cells
            tecs_tiled_cell cell = {n % 7 - 3, n / 7 % 7 - 3};
            double angle = floor(n / 49.0) * M_PI / 6;
            center = tecs_tiled_tile_center(map, cell.x, cell.y);
            tecs_tiled_cell found =
                tecs_tiled_world_to_tile(map, center.x + 11 * cos(angle), center.y + 7 * sin(angle));
            assert_memory_equal(&found, &cell, sizeof cell);
        }
    }
}

TEST(a_broken_file_gets_its_name_line_and_cause)
{
    static const char *const cases[][2] = {
        {"<layer>", "map.tmx:3: invalid XML: mismatched tag"},
        {"<tileset firstgid='1' source='gone.tsx'/><objectgroup><object gid='1'/></objectgroup>",
         "map.tmx:2: gone.tsx: No such file"},
        {"<tileset firstgid='1' source='bad.tsx'/>", "bad.tsx:2: tilewidth is \"wide\", which is not a number"},
        {"<tileset firstgid='1' source='map.tmx'/>", "map.tmx:1: expected a Tiled tileset"},
        {"<imagelayer>\n<image source='gone.png'/></imagelayer>", "map.tmx:3: gone.png: No such file"},
        {"<imagelayer><image source='bad.tsx'/></imagelayer>", "map.tmx:2: bad.tsx: not a PNG"},
        {ATLAS LAYER("1,2,3"), "map.tmx:2: layer \"ground\": the data holds 3 cells, but 2 x 2 makes 4"},
        {ATLAS LAYER("1,2,\n3,-4"), "map.tmx:3: '-' does not belong in CSV"},
        {ATLAS LAYER("1,2,3,4294967296"), "map.tmx:2: a tile id does not fit"},
        {"<layer><data encoding='rot13'/></layer>", "map.tmx:2: unknown encoding"},
        {"<layer><data encoding='base64' compression='zlib'>AAAA</data></layer>",
         "map.tmx:2: layer \"\": the zlib data is damaged"},
        {"<layer width='99999' height='99999'>" CSV("1") "</layer>",
         "map.tmx:2: layer \"\": 99999 x 99999 is more than"},
        {"<layer opacity='0,5'/>",
         "map.tmx:2: opacity is \"0,5\", which is not a number; write it with a decimal point"},
        {"<objectgroup><object template='gone.tx'/></objectgroup>", "map.tmx:2: gone.tx: No such file"},
    };
    write_file("bad.tsx", "\n<tileset tilewidth='wide'/>");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_map(GRID "width='2' height='2'", "%s", cases[i][0]);
        expect_refusal("map.tmx", cases[i][1]);
    }
    expect_refusal("a.png", "a.png:1: this is no file of Tiled's");
    expect_refusal("gone.tmx", "gone.tmx: No such file");
    write_json("map.tmj", "{\n" JSON_GRID "\n'layers':[}");
    expect_refusal("map.tmj", "map.tmj:3: invalid JSON");
    write_json("map.tmj", " ");
    expect_refusal("map.tmj", "map.tmj:1: the file is empty");
}

TEST(a_file_that_is_cut_short_anywhere_is_refused)
{
    static const char *const texts[] = {
        "<map " GRID "width='2' height='2'>" ATLAS LAYER("1,2,3,4") "</map>",
        "{" JSON_GRID JSON_ATLAS "'layers':[{'type':'tilelayer','data':[1,2,3,4]}]}",
    };
    for (int i = 0; i < 2; i++) {
        for (size_t length = 0; length < strlen(texts[i]); length++) {
            char *part = strndup(texts[i], length);
            write_json("map.tmx", part);
            free(part);
            expect_refusal("map.tmx", "map.tmx:1: ");
        }
    }
}

TEST(a_tile_that_no_tileset_holds_is_reported_and_left_out)
{
    shown s = show_map(GRID "width='2' height='2'", ATLAS "\n" LAYER("1,2,3,17"));
    expect_error("map.tmx:3: layer \"ground\", cell 1,1: no tileset holds tile 17");
    assert_int_equal(s.map->problem_count, 1);
    assert_int_equal(tecs_tiled_get_tile(s.map, 0, 1, 1), 0);
    assert_int_equal(tecs_tiled_get_tile(s.map, 0, 0, 1), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(every_encoding_gives_the_same_cells),
        CASE(a_large_layer_reads_cell_for_cell_and_line_for_line),
        CASE(a_large_layer_reads_alike_from_json_and_with_its_own_size),
        CASE(what_old_and_odd_files_hold_is_read_as_tiled_reads_it),
        CASE(a_file_loads_as_people_save_it),
        CASE(the_json_of_tiled_1_0_loads),
        CASE(an_animation_may_be_old_properties_or_name_tiles_that_are_gone),
        CASE(properties_keep_their_types_and_take_defaults_from_the_project),
        CASE(objects_come_in_every_shape),
        CASE(an_image_may_be_embedded),
        CASE(a_world_places_maps_by_name_and_by_pattern),
        CASE(cells_and_pixels_convert_both_ways_in_every_orientation),
        CASE(a_broken_file_gets_its_name_line_and_cause),
        CASE(a_file_that_is_cut_short_anywhere_is_refused),
        CASE(a_tile_that_no_tileset_holds_is_reported_and_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
