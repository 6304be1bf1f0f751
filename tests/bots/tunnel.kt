// A right tunnel bot.
import java.util.*

fun main(args: Array<String>) {
    val ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
    val input = Scanner(System.`in`)
    val width = input.nextInt()
    val rooms = IntArray(width * input.nextInt()) { input.nextInt() }
    input.nextInt()
    while (true) {
        val x = input.nextInt()
        val y = input.nextInt()
        when (ways[rooms[y * width + x] * 3 + "TLR".indexOf(input.next()[0])]) {
            'l' -> println("${x - 1} $y")
            'r' -> println("${x + 1} $y")
            else -> println("$x ${y + 1}")
        }
    }
}
