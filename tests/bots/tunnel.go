// A right tunnel bot.
package main

import (
	"fmt"
	"strings"
)

func main() {
	const ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
	var width, height, x, y int
	var side string
	fmt.Scan(&width, &height)
	rooms := make([]int, width*height)
	for i := range rooms {
		fmt.Scan(&rooms[i])
	}
	fmt.Scan(&x)
	for {
		fmt.Scan(&x, &y, &side)
		switch ways[rooms[y*width+x]*3+strings.IndexByte("TLR", side[0])] {
		case 'l':
			fmt.Println(x-1, y)
		case 'r':
			fmt.Println(x+1, y)
		default:
			fmt.Println(x, y+1)
		}
	}
}
