(* A right tunnel bot. *)
let ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
let words () = Array.of_list (String.split_on_char ' ' (input_line stdin))

let () =
  let rooms = Array.init (int_of_string (words ()).(1)) (fun _ -> Array.map int_of_string (words ())) in
  ignore (words ());
  while true do
    let x, y, side = Scanf.sscanf (input_line stdin) " %d %d %c" (fun x y side -> (x, y, side)) in
    let x, y =
      match ways.[(rooms.(y).(x) * 3) + String.index "TLR" side] with
      | 'l' -> (x - 1, y)
      | 'r' -> (x + 1, y)
      | _ -> (x, y + 1)
    in
    print_endline (Printf.sprintf "%d %d" x y)
  done
