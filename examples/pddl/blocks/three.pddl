; Sussman's anomaly: achieving either goal first gets in the way of the other.
(define (problem three)
  (:domain blocks)
  (:objects a b c)
  (:init (hand-empty) (on c a) (on-table a) (on-table b) (clear c) (clear b))
  (:goal (and (on a b) (on b c))))
