#include "player.h"

int swings, focused;
tecs_bounds boxes[16];

static void (*declare_interface)(void);

static void update(tecs_world *own, float dt)
{
    (void)dt;
    swings += tecs_action_pressed(own, "swing");
    focused = -1;
    if (declare_interface)
        declare_interface();
}

void use_theme_raw(const tecs_ui_theme *theme)
{
    bool added;
    assert_true(tecs_ui_attach(world, theme, &added));
}

void resize(int width, int height, float density)
{
    tecs_gfx_set_target(world,
                        &(tecs_target){.width = width, .height = height, .density = density, .no_context = true});
}

int open_interface(void **state)
{
    if (open_world(state) || !tecs_input_install(world))
        return 1;
    swings = 0;
    declare_interface = NULL;
    resize(1280, 720, 1);
    use_theme_raw(NULL);
    tecs_bind_action(world, "swing",
                     "mouse:1 key:return key:space key:down key:x gamepad:a gamepad:dpdown axis:lefty+");
    tecs_bind_action(world, "jump", "scancode:j gamepad:y");
    tecs_input_feed(world, TECS(JoystickAdded, .joystick = 1, .name = "pad", .is_gamepad = true));
    return !tecs_add_system(world, .phase = TECS_UPDATE, .run = update);
}

void wait_frames(int count)
{
    while (count--) {
        tecs_update(world, 1 / 60.0);
        tecs_input_begin_frame(world);
    }
}

void show(void (*declare)(void))
{
    declare_interface = declare;
    wait_frames(2);
}

void note(int number)
{
    boxes[number] = tecs_ui_bounds(world);
    focused = tecs_ui_focused(world) && focused < 0 ? number : focused;
}

tecs_vec2 point_in(int number, float x, float y)
{
    tecs_bounds box = boxes[number];
    return (tecs_vec2){box.left + (box.right - box.left) * x, box.top + (box.bottom - box.top) * y};
}

static void feed(tecs_value event)
{
    tecs_input_feed(world, event);
    wait_frames(1);
}

void key_down(const char *key)
{
    feed(TECS(KeyPressed, .key = key, .scancode = key));
}

void key_up(const char *key)
{
    feed(TECS(KeyReleased, .key = key, .scancode = key));
}

void key(const char *key)
{
    key_down(key);
    key_up(key);
}

void chord(const char *modifier, const char *name)
{
    key_down(modifier);
    key(name);
    key_up(modifier);
}

void type(const char *text)
{
    feed(TECS(TextInput, .text = text));
}

void pad(const char *button)
{
    feed(TECS(GamepadPressed, .joystick = 1, .button = button));
    feed(TECS(GamepadReleased, .joystick = 1, .button = button));
}

void stick(const char *axis, float value)
{
    feed(TECS(GamepadAxis, .joystick = 1, .axis = axis, .value = value * 0.55F));
    feed(TECS(GamepadAxis, .joystick = 1, .axis = axis, .value = value));
    feed(TECS(GamepadAxis, .joystick = 1, .axis = axis));
}

void drag(tecs_vec2 from, tecs_vec2 to, bool touch)
{
    feed(TECS(MousePressed, .x = from.x, .y = from.y, .button = 1, .is_touch = touch, .presses = 1));
    feed(TECS(MouseMoved, .x = to.x, .y = to.y, .is_touch = touch));
    feed(TECS(MouseReleased, .x = to.x, .y = to.y, .button = 1, .is_touch = touch, .presses = 1));
    wait_frames(1);
}

void click(tecs_vec2 at, bool touch)
{
    drag(at, at, touch);
}

void wheel(tecs_vec2 at, float notches)
{
    feed(TECS(MouseMoved, .x = at.x, .y = at.y));
    feed(TECS(WheelMoved, .y = notches));
    wait_frames(1);
}
