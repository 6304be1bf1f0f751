-- A right tunnel bot.
import Control.Monad
import System.IO

ways :: String
ways = "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d."

main :: IO ()
main = do
    hSetBuffering stdout NoBuffering
    [_, height] <- map read . words <$> getLine
    rooms <- replicateM height (map read . words <$> getLine)
    _ <- getLine
    forever $ do
        [across, down, side] <- words <$> getLine
        let (x, y) = (read across, read down)
        let from = length (takeWhile (/= head side) "TLR")
        putStrLn . unwords . map show $ case ways !! (rooms !! y !! x * 3 + from) of
            'l' -> [x - 1, y]
            'r' -> [x + 1, y]
            _ -> [x, y + 1]
