// All that the game and its maps say, in each language. The engine's built-in font has all three scripts.
#include "glimmer.h"

#include <string.h>

// clang-format off
static const char *const words[][LANGUAGES] = {
    {"One player", "Один игрок", "لاعب واحد"},
    {"Two players", "Два игрока", "لاعبان"},
    {"Load", "Загрузить", "تحميل"},
    {"Save", "Сохранить", "حفظ"},
    {"Options", "Настройки", "الإعدادات"},
    {"Quit", "Выход", "خروج"},
    {"Back", "Назад", "رجوع"},
    {"Paused", "Пауза", "إيقاف مؤقت"},
    {"Resume", "Продолжить", "متابعة"},
    {"To the title", "В главное меню", "القائمة الرئيسية"},
    {"Try again", "Ещё раз", "حاول مجددًا"},
    {"Your lantern goes out", "Ваш фонарь погас", "انطفأ فانوسك"},
    {"Every gem is yours!", "Все самоцветы ваши!", "كل الجواهر لك!"},
    {"Gold", "Золото", "الذهب"},
    {"Empty", "Пусто", "فارغ"},
    {"Damaged", "Файл повреждён", "ملف تالف"},
    {"Replace this saved game?", "Перезаписать сохранение?", "هل تريد استبدال هذا الحفظ؟"},
    {"Keep it", "Оставить", "إبقاء"},
    {"Replace", "Перезаписать", "استبدال"},
    {"Saved", "Игра сохранена", "تم الحفظ"},
    {"Welcome back", "С возвращением", "مرحبًا بعودتك"},
    {"The game could not be saved", "Не удалось сохранить игру", "تعذّر حفظ اللعبة"},
    {"The game could not be loaded", "Не удалось загрузить игру", "تعذّر تحميل اللعبة"},
    {"The hatch is open", "Люк открыт", "انفتح الباب"},

    {"Language", "Язык", "اللغة"},
    {"Volume", "Громкость", "مستوى الصوت"},
    {"Music", "Музыка", "الموسيقى"},
    {"Sounds", "Звуки", "المؤثرات"},
    {"Fullscreen", "Полный экран", "ملء الشاشة"},
    {"Screen shake", "Тряска экрана", "اهتزاز الشاشة"},
    {"Controls", "Управление", "التحكم"},
    {"Reset controls", "Сбросить управление", "إعادة ضبط التحكم"},
    {"Press a button", "Нажмите кнопку", "اضغط زرًا"},
    {"Player 1", "Игрок 1", "اللاعب الأول"},
    {"Player 2", "Игрок 2", "اللاعب الثاني"},
    {"Up", "Вверх", "أعلى"},
    {"Down", "Вниз", "أسفل"},
    {"Left", "Влево", "يسار"},
    {"Right", "Вправо", "يمين"},
    {"Swing", "Удар", "ضربة"},
    {"Dash, jump", "Рывок, прыжок", "اندفاع، قفز"},

    {"The Old Mine", "Старая шахта", "المنجم القديم"},
    {"Old Mole", "Старый Крот", "الخُلد العجوز"},
    {"A visitor! The lamps have burned low since the [color=gold]Ember King[/color] woke.",
     "Гости! Лампы еле горят с тех пор, как проснулся [color=gold]Огненный Король[/color].",
     "زائر! خفتت المصابيح منذ استيقظ [color=gold]ملك الجمر[/color]."},
    {"Find [color=#f8d]every gem[/color], and the hatch will open. Your map shows where they lie.",
     "Найди [color=#f8d]все самоцветы[/color], и люк откроется. Они отмечены на карте.",
     "اجمع [color=#f8d]كل الجواهر[/color] لينفتح الباب. خريطتك تدلّك على مكانها."},
    {"And mind the slimes. Once they have seen you, they follow down any tunnel.",
     "И берегись слизней: заметят — и поползут за тобой по любому ходу.",
     "واحذر الهلام. إن رآك تبعك في كل نفق."},
    {"Earth gives way to a pick.", "Земля поддаётся кирке.", "المعول يحفر التراب."},
    {"Bats swoop in a straight line. Dash aside.",
     "Летучие мыши летят по прямой. Уходи рывком.",
     "تنقضّ الخفافيش في خط مستقيم. اندفع جانبًا."},
    {"Strike a keg, and run.", "Ударь по бочке и беги.", "اضرب البرميل ثم اهرب."},
    {"The way down. It opens for those who have every gem.",
     "Путь вниз. Он открыт тем, кто собрал все самоцветы.",
     "الطريق إلى الأسفل. ينفتح لمن جمع كل الجواهر."},

    {"The Long Shaft", "Глубокий ствол", "البئر العميقة"},
    {"Young Mole", "Юный Крот", "الخُلد الصغير"},
    {"The [color=cyan]lifts[/color] still run! Wait for one, and step aboard.",
     "[color=cyan]Подъёмники[/color] ещё работают! Дождись и заходи.",
     "ما زالت [color=cyan]المصاعد[/color] تعمل! انتظر أحدها ثم اركب."},
    {"Shove those crates out of your way. There is gold in them, if you break them.",
     "Столкни ящики с дороги. А разобьёшь — найдёшь золото.",
     "ادفع الصناديق عن طريقك. وإن كسرتها وجدت فيها ذهبًا."},
    {"Down here you can jump.", "Здесь можно прыгать.", "هنا يمكنك القفز."},

    {"The Ember Deep", "Огненные недра", "أعماق الجمر"},
    {"The Ember King", "Огненный Король", "ملك الجمر"},
    {"Imps spit fire. A well-timed swing sends it back.",
     "Бесы плюются огнём. Отбей его вовремя киркой.",
     "العفاريت تقذف النار. ردّها بضربة في وقتها."},
    {"Turn back. The Ember King has swallowed a gem.",
     "Поверни назад. Огненный Король проглотил самоцвет.",
     "ارجع! لقد ابتلع ملك الجمر جوهرة."},
};
// clang-format on

const char *translated(tecs_world *world, const char *english)
{
    language wanted = language_of(world);
    for (size_t i = 0; wanted != ENGLISH && i < sizeof words / sizeof *words; i++)
        if (strcmp(words[i][ENGLISH], english) == 0)
            return words[i][wanted];
    return english;
}
