// A right tunnel bot.
program Answer;
{$H+}
uses sysutils, classes, math;

const
    Ways = '...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.';
var
    Rooms: array of Int32;
    Width, Height, I, X, Y: Int32;
    Side: String;
begin
    ReadLn(Width, Height);
    SetLength(Rooms, Width * Height);
    for I := 0 to Width * Height - 1 do
        Read(Rooms[I]);
    ReadLn(X);
    while true do
    begin
        ReadLn(X, Y, Side);
        case Ways[Rooms[Y * Width + X] * 3 + Pos(Trim(Side)[1], 'TLR')] of
            'l': WriteLn(X - 1, ' ', Y);
            'r': WriteLn(X + 1, ' ', Y);
            else WriteLn(X, ' ', Y + 1);
        end;
        Flush(Output);
    end;
end.
