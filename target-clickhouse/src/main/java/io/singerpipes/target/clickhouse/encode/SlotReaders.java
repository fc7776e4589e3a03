package io.singerpipes.target.clickhouse.encode;

import static java.util.Objects.requireNonNull;

import io.singerpipes.common.json.Json;
import io.singerpipes.target.clickhouse.layout.Slot;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonParser;

/** Compiles the slots of one table's layout into the readers that fill its cells. */
record SlotReaders(TableEncoder table, Binding binding) {
    /** {@code ownExtras} takes the undeclared members of the object that the slot is, or is in. */
    ValueReader reader(Slot slot, Extras ownExtras) {
        if (slot instanceof Slot.Value value) {
            return requireNonNull(table.cell(value.field().column()));
        }
        if (slot instanceof Slot.Items items) {
            return table.addChild(items.table())::readItems;
        }
        if (slot instanceof Slot.Members object) {
            List<ValueReader> members = new ArrayList<>();
            object.slots()
                    .forEach((name, member) -> members.add(
                            reader(member, member instanceof Slot.Members ? ownExtras.inside(name) : ownExtras)));
            return new ObjectReader(object, members, (name, parser) -> readUndeclared(object, ownExtras, name, parser));
        }
        return each(((Slot.Each) slot)
                .slots().stream().map(one -> reader(one, ownExtras)).toList());
    }

    private static ValueReader each(List<ValueReader> readers) {
        if (readers.isEmpty()) {
            return JsonParser::skipChildren;
        }
        return parser -> {
            byte[] value = Json.compact(parser);
            for (ValueReader reader : readers) {
                try (JsonParser copy = Json.open(value)) {
                    reader.read(copy);
                }
            }
        };
    }

    private void readUndeclared(Slot.Members object, Extras into, String name, JsonParser parser) {
        if (table.keepsExtras() && object.shape().keepsUndeclared(name)) {
            into.add(name, Json.compact(parser));
            return;
        }
        parser.skipChildren();
        if (object.shape().isStructured() || binding.isManaged()) {
            binding.notices()
                    .once(
                            object.path().isEmpty() ? name : object.path() + "." + name,
                            "is not in the schema, and is not loaded");
        }
    }
}
