(* A right tunnel bot. *)
open System

let ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
let words () = (Console.In.ReadLine()).Split [| ' ' |]
let height = int (words ()).[1]
let rooms = Array.init height (fun _ -> Array.map int (words ()))
words () |> ignore

while true do
    let token = words ()
    let x, y = int token.[0], int token.[1]
    match ways.[rooms.[y].[x] * 3 + "TLR".IndexOf(token.[2].[0])] with
    | 'l' -> printfn "%d %d" (x - 1) y
    | 'r' -> printfn "%d %d" (x + 1) y
    | _ -> printfn "%d %d" x (y + 1)
