// A saved picture is each piece's bytes and its text.
#include "ui/picture.h"

#include "ui/state.h"

void tecs_ui_hold(tecs_world *world, bool held)
{
    ui_state *ui = tecs_attached(world, UI_ATTACHMENT);
    if (ui)
        ui->is_held = held;
}

bool tecs_ui_save_picture(tecs_world *world, tecs_buffer *out)
{
    const ui_state *ui = tecs_attached(world, UI_ATTACHMENT);
    bool ok = true;
    for (uint32_t i = 0; ok && ui && i < ui->gfx->pieces.count; i++) {
        const tecs_piece_slot *slot = &ui->gfx->pieces.slots.at[i];
        ok = tecs_buffer_append(out, &slot->piece, sizeof slot->piece) &&
             tecs_append_text(out, slot->piece.kind == PIECE_TEXT ? (const char *)slot->text.data : "");
    }
    return ok;
}

void tecs_ui_show_picture(tecs_world *world, tecs_span saved)
{
    ui_state *ui = tecs_attached(world, UI_ATTACHMENT);
    if (!ui)
        return;
    tecs_piece_list *pieces = &ui->gfx->pieces;
    tecs_piece piece;
    for (pieces->count = 0; tecs_span_read(&saved, &piece, sizeof piece); pieces->count++)
        if (!tecs_pieces_put(pieces, pieces->count, &piece, tecs_span_text(&saved)))
            break;
    tecs_ui_invalidate(&ui->screen);
}
