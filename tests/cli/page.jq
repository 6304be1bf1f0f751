# Reads the figures of a page back, to hold them against the records that it was made from.
# $page maps each section's id to its text and to the cells of its tables' rows.

def records($type): .[] | select(.type == $type);
def record($type): [records($type)][-1];

def number: gsub("[,+%]"; "") | sub("−"; "-") | tonumber;
def ns: split(" ") | (.[0] | number) * {ns: 1, "µs": 1e3, ms: 1e6, s: 1e9}[.[1]];

# The page gives a time to three digits, and a change to a tenth of a percent.
def is_ns($ns): (ns - $ns | fabs) <= 0.0051 * ($ns | fabs);
def is_us($us): is_ns(1000 * $us);
def is_change($ratio): (number - 100 * ($ratio - 1) | fabs) <= 0.051;

def is_latency($figures):
    (.[1] | is_us($figures.max)) and (.[2] | is_us($figures.limit))
    and (.[3] | if $figures.worst_us > $figures.limit then . == "over" else is_us($figures.limit - $figures.worst_us) end)
    and (.[4] | is_us($figures.p50)) and (.[5] | is_us($figures.p99))
    and (.[6] | startswith("\($figures.worst_case), turn \($figures.worst_turn)"));

def row($name): [.rows[] | select(.[0] == $name)][0];
def has_text($text): .text | contains($text);
