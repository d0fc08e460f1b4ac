// Lays the value of a component or a resource out as rows, one for each field.

const FIRST_ELEMENTS = 8; // of a list, until more are asked for

// For a value in a Lua table. What cannot be shown comes as a text such as "<function>".
function kindOf(value) {
    if (value === null)
        return "nil";
    if (typeof value === "string")
        return /^<(function|table|userdata|cdata|thread|a table of .*)>$/.test(value) ? "opaque" : "text";
    return typeof value === "boolean" ? "bool" : "float";
}

const isColor = (value, fields) => !Array.isArray(value) && /^rgba?$/.test(fields?.map(({name, kind}) => kind === "float" ? name : "?").join(""));

// A row is {path, label, depth, kind, value, type}. Its kind is that of a field, or else:
//   "group", above the rows of a struct or a list
//   "color", above those of a colour
//   "nil", for a field of a Lua table that has no value
//   "more", after a list that is cut short, with the number of elements that are left out as its value
//
// `fields` come from `describe`. A Lua table has none, so its values decide. `lengths` says how many elements to show
// of each list, by its path as JSON.
export function rowsOf(value, fields, lengths) {
    const rows = [];

    function addMembers(path, members, field) {
        const keys = Array.isArray(members) ? [...members.keys()] : Object.keys(members);
        const limit = field?.fields && !Array.isArray(members) ? Infinity
                    : lengths.get(JSON.stringify(path)) ?? FIRST_ELEMENTS * (Array.isArray(members) ? 1 : 4);
        for (const key of keys.slice(0, limit))
            add([...path, key], members[key], Array.isArray(members) ? field : field?.fields?.find(({name}) => name === key));
        if (keys.length > limit)
            rows.push({path, label: "", depth: path.length, kind: "more", value: keys.length - limit, shown: limit});
    }

    function add(path, value, field) {
        const row = {path, label: String(path.at(-1)), depth: path.length - 1, value, type: field?.type ?? ""};
        if (value !== null && typeof value === "object") {
            rows.push({...row, kind: isColor(value, field?.fields) ? "color" : "group"});
            addMembers(path, value, field);
        } else {
            rows.push({...row, kind: field?.kind ?? kindOf(value)});
        }
    }

    if (isColor(value, fields))
        rows.push({path: [], label: "color", depth: 0, kind: "color", value, type: ""});
    if (value !== null && typeof value === "object")
        addMembers([], value, fields?.length ? {fields} : undefined);
    return rows;
}

// What the request `set` takes to change one field and no other.
export function patchOf(path, value) {
    return path.reduceRight((inner, key) => ({[key]: inner}), value);
}
