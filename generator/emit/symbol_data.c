#include "emit/symbol_data.h"

void add_symbols(json_t *data, const Module *module)
{
    EACH(symbol, module->symbols) {
        json_t *item = add_item(data, "symbols", new_data());
        set_text(item, "name", symbol->name);
        set_text(item, "variable", symbol->variable);
        set_flag(item, "is_plain", symbol->is_plain);
        set_flag(item, "is_shared", symbol->is_shared);
    }
    Map seen = {0};
    EACH(kernel, module->kernels) {
        EACH(use, kernel->globals) {
            const char *name = use->variable->name;
            if (use->variable->home != HOME_OTHER_FILE || map_get(&seen, name))
                continue;
            map_put(&seen, name, use);
            set_text(add_item(data, "extern_device_variables", new_data()), "variable", name);
        }
    }
}

void add_symbol_uses(json_t *data, const Kernel *kernel)
{
    const bool is_known = !kernel->is_distrusted && !has_effect(kernel, EFFECT_UNSEEN);
    const GlobalUses uses = is_known ? kernel->globals : kernel->symbols_of_file;
    Map items = {0};
    EACH(use, uses) {
        const char *symbol = use->variable->symbol;
        if (use->variable->home != HOME_SYMBOL)
            continue;
        json_t *item = map_get(&items, symbol);
        if (!item) {
            map_put(&items, symbol, item = add_item(data, "symbol_uses", new_data()));
            set_text(item, "symbol", symbol);
            set_number(item, "is_written", 0);
        }
        if (use->is_written || kernel->is_distrusted)
            set_number(item, "is_written", 1);
    }
    set_number(data, "symbol_use_count", (long long)items.count);
}
