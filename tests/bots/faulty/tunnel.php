<?php
// See README.md.
$ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
$fault = getenv("FAULT");
$stale = $GLOBALS["games"] ?? 0;
$games = $stale + 1;
if ($fault == "random") {
    error_log((string)mt_rand());
}
fscanf(STDIN, "%d %d", $width, $height);
for ($y = 0; $y < $height; $y++) {
    $rooms[] = explode(" ", trim(fgets(STDIN)));
}
fgets(STDIN);
for ($turn = 1; fscanf(STDIN, "%d %d %s", $x, $y, $side); $turn++) {
    if ($turn == 2 && array_sum(array_map("array_sum", $rooms)) % (getenv("ODDS") ?: 9999) == 0) {
        if ($fault == "exit") {
            exit(3);
        } elseif ($fault == "throw") {
            throw new Exception("planted");
        } elseif ($fault == "memory") {
            $taken = str_repeat("x", 1000 << 20);
        }
        while ($fault == "spin") {
            continue;
        }
    }
    $way = $ways[$rooms[$y][$x] * 3 + strpos("TLR", $side[0])];
    echo $stale + $x + ($way == "r") - ($way == "l"), " ", $y + ($way == "d"), "\n";
}
