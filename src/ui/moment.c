// A moment is a part with the pieces, the state of the user's hands, and the nodes. A node comes before its children,
// as its address, its bytes and its two texts. Pointers to nodes are saved as they are, and translated on the way back.
#include "ui/moment.h"

#include "base/hash.h"
#include "base/index.h"
#include "ui/state.h"

typedef struct saved_hands {
    ui_node *first, *scope, *editing, *listening, *to_reveal;
    float listening_left;
    uint64_t frames, pushed_sticks[4];
    ui_pointer pointer;
    ui_repeat repeat;
} saved_hands;

void tecs_ui_hold(tecs_world *world, bool held)
{
    ui_state *ui = tecs_attached(world, UI_ATTACHMENT);
    if (ui)
        ui->is_held = held;
}

// ---- Saving ----

static bool save_pieces(const tecs_piece_list *pieces, tecs_buffer *out)
{
    size_t start = tecs_part_begin(out);
    bool ok = start;
    for (uint32_t i = 0; ok && i < pieces->count; i++) {
        const tecs_piece_slot *slot = &pieces->slots.at[i];
        ok = tecs_buffer_append(out, &slot->piece, sizeof slot->piece) &&
             tecs_append_text(out, slot->piece.kind == PIECE_TEXT ? (const char *)slot->text.data : "");
    }
    return ok && tecs_part_end(out, start);
}

static bool save_nodes(const ui_node *node, tecs_buffer *out)
{
    for (; node; node = node->next)
        if (!tecs_buffer_append(out, &(uintptr_t){(uintptr_t)node}, sizeof(uintptr_t)) ||
            !tecs_buffer_append(out, node, sizeof *node) || !tecs_append_part(out, tecs_span_of(&node->text.bytes)) ||
            !tecs_append_part(out, tecs_span_of(&node->detail.bytes)) || !save_nodes(node->first, out))
            return false;
    return true;
}

bool tecs_ui_save_moment(tecs_world *world, tecs_buffer *out)
{
    const ui_state *ui = tecs_attached(world, UI_ATTACHMENT);
    if (!ui)
        return true;
    saved_hands hands = {ui->screen.first,   ui->scope,  ui->editing, ui->listening, ui->to_reveal,
                         ui->listening_left, ui->frames, {0},         ui->pointer,   ui->repeat};
    memcpy(hands.pushed_sticks, ui->pushed_sticks, sizeof hands.pushed_sticks);
    return save_pieces(&ui->gfx->pieces, out) && tecs_buffer_append(out, &hands, sizeof hands) &&
           save_nodes(ui->screen.first, out);
}

// ---- Restoring ----

typedef struct rebuilt_tree {
    ui_node *screen;
    ARRAY(ui_node *) nodes;
    tecs_index by_old_address;
} rebuilt_tree;

static void restore_pieces(tecs_piece_list *pieces, tecs_span saved)
{
    tecs_piece piece;
    for (pieces->count = 0; tecs_span_read(&saved, &piece, sizeof piece); pieces->count++)
        if (!tecs_pieces_put(pieces, pieces->count, &piece, tecs_span_text(&saved)))
            break;
}

static bool rebuild_node(rebuilt_tree *tree, uintptr_t address, tecs_span *saved)
{
    ui_node *node = tecs_calloc(1, sizeof *node);
    if (!node || !ARRAY_PUSH(tree->nodes, node)) {
        tecs_free(node);
        return false;
    }
    tecs_span text, detail;
    tecs_span_read(saved, node, sizeof *node);
    node->text.bytes = node->detail.bytes = (tecs_buffer){0};
    return tecs_span_part(saved, &text) && tecs_span_part(saved, &detail) &&
           tecs_append_span(&node->text.bytes, text) && tecs_append_span(&node->detail.bytes, detail) &&
           tecs_index_add(&tree->by_old_address, tecs_hash_word(address), tree->nodes.count);
}

static ui_node *translate(const rebuilt_tree *tree, ui_node *old)
{
    uint32_t found = old ? tecs_index_find(&tree->by_old_address, tecs_hash_word((uintptr_t)old)) : 0;
    return found && found <= tree->nodes.count ? tree->nodes.at[found - 1] : old == tree->screen ? old : NULL;
}

static void link_tree(ui_state *ui, const rebuilt_tree *tree, const saved_hands *hands)
{
    ARRAY_EACH (each, tree->nodes) {
        ui_node *node = *each;
        ui_node **links[] = {&node->parent, &node->first, &node->next,         &node->root,
                             &node->last,   &node->focus, &node->focus_within, &node->awaited};
        for (size_t i = 0; i < COUNT_OF(links); i++)
            *links[i] = translate(tree, *links[i]);
    }
    ui->screen.first = translate(tree, hands->first);
    ui->scope = translate(tree, hands->scope);
    ui->editing = translate(tree, hands->editing);
    ui->listening = translate(tree, hands->listening);
    ui->to_reveal = translate(tree, hands->to_reveal);
    ui->listening_left = hands->listening_left;
    ui->frames = hands->frames;
    memcpy(ui->pushed_sticks, hands->pushed_sticks, sizeof ui->pushed_sticks);
    ui->repeat = hands->repeat;
    ui->pointer = hands->pointer;
    ui->pointer.hovered = translate(tree, hands->pointer.hovered);
    ui->pointer.pressed = translate(tree, hands->pointer.pressed);
    ui->pointer.scrolled = translate(tree, hands->pointer.scrolled);
}

// If memory runs out, the tree stays empty, and the next frame declares it afresh.
void tecs_ui_restore_moment(tecs_world *world, tecs_span saved)
{
    ui_state *ui = tecs_attached(world, UI_ATTACHMENT);
    if (!ui)
        return;
    ui->depth = ui->failed_boxes = 0;
    ui->screen.last = NULL;
    tecs_ui_prune(ui, &ui->screen);

    tecs_span pieces = {0};
    saved_hands hands;
    rebuilt_tree tree = {.screen = &ui->screen};
    bool ok = tecs_span_part(&saved, &pieces) && tecs_span_read(&saved, &hands, sizeof hands);
    restore_pieces(&ui->gfx->pieces, pieces);
    for (uintptr_t address; ok && tecs_span_read(&saved, &address, sizeof address);)
        ok = rebuild_node(&tree, address, &saved);
    if (ok)
        link_tree(ui, &tree, &hands);
    for (uint32_t i = 0; !ok && i < tree.nodes.count; i++)
        tecs_ui_free_node(tree.nodes.at[i]);
    tecs_free(tree.nodes.at);
    tecs_index_free(&tree.by_old_address);
    tecs_ui_invalidate(&ui->screen);
}
