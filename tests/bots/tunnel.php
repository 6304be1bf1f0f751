<?php
// A right tunnel bot.
$ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.";
fscanf(STDIN, "%d %d", $width, $height);
for ($y = 0; $y < $height; $y++) {
    $rooms[] = explode(" ", trim(fgets(STDIN)));
}
fgets(STDIN);
while (fscanf(STDIN, "%d %d %s", $x, $y, $side)) {
    $way = $ways[$rooms[$y][$x] * 3 + strpos("TLR", $side[0])];
    echo $x + ($way == "r") - ($way == "l"), " ", $y + ($way == "d"), "\n";
}
