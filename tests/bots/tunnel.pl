# A right tunnel bot.
use strict;
use warnings;
use 5.20.1;

select(STDOUT); $| = 1;

my $ways = '...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.';
my (undef, $height) = split ' ', <STDIN>;
my @rooms = map { [split ' ', <STDIN>] } 1 .. $height;
my $exit = <STDIN>;
while (1) {
    my ($x, $y, $side) = split ' ', <STDIN>;
    my $way = substr $ways, $rooms[$y][$x] * 3 + index('TLR', substr $side, 0, 1), 1;
    say $x + ($way eq 'r') - ($way eq 'l'), ' ', $y + ($way eq 'd');
}
