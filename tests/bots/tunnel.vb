' A right tunnel bot.
Module Player
    Sub Main()
        Const Ways As String = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."
        Dim height As Integer = Console.ReadLine().Split(" ")(1)
        Dim rooms(height - 1)() As String
        For i As Integer = 0 To height - 1
            rooms(i) = Console.ReadLine().Split(" ")
        Next
        Console.ReadLine()
        While True
            Dim inputs As String() = Console.ReadLine().Split(" ")
            Dim x As Integer = inputs(0)
            Dim y As Integer = inputs(1)
            Select Case Ways(CInt(rooms(y)(x)) * 3 + "TLR".IndexOf(inputs(2)(0)))
                Case "l"c : x -= 1
                Case "r"c : x += 1
                Case Else : y += 1
            End Select
            Console.WriteLine(x & " " & y)
        End While
    End Sub
End Module
