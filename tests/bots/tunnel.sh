# A right tunnel bot.
# shellcheck shell=bash
ways="...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
read -r width height
rooms=()
for ((row = 0; row < height; row++)); do
    read -r -a line
    rooms+=("${line[@]}")
done
read -r _
while true; do
    read -r x y side
    case $side in TOP) from=0 ;; LEFT) from=1 ;; *) from=2 ;; esac
    case ${ways:rooms[y * width + x]*3+from:1} in
    l) echo "$((x - 1)) $y" ;;
    r) echo "$((x + 1)) $y" ;;
    *) echo "$x $((y + 1))" ;;
    esac
done
