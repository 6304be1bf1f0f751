// A right tunnel bot.
import scala.io.StdIn._

object Player extends App {
  val ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
  val Array(_, height) = (readLine split " ").map(_.toInt)
  val rooms = Array.fill(height)((readLine split " ").map(_.toInt))
  readLine
  while (true) {
    val Array(across, down, side) = readLine split " "
    val (x, y) = (across.toInt, down.toInt)
    ways(rooms(y)(x) * 3 + "TLR".indexOf(side.head)) match {
      case 'l' => println(s"${x - 1} $y")
      case 'r' => println(s"${x + 1} $y")
      case _ => println(s"$x ${y + 1}")
    }
  }
}
