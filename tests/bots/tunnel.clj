;; A right tunnel bot.
(ns Player
  (:require [clojure.string :as str])
  (:gen-class))

(def ways "...ddd.rld..l.drd..rld.d.dddd.l..r....d.d.")
(defn words [] (str/split (read-line) #" "))
(defn number [word] (Integer/parseInt word))

(defn -main [& args]
  (let [height (number (second (words)))
        rooms (mapv (fn [_] (mapv number (words))) (range height))]
    (read-line)
    (while true
      (let [[across down side] (words)
            x (number across)
            y (number down)]
        (case (nth ways (+ (* 3 (get-in rooms [y x])) ({"TOP" 0 "LEFT" 1 "RIGHT" 2} side)))
          \l (println (dec x) y)
          \r (println (inc x) y)
          (println x (inc y)))))))
