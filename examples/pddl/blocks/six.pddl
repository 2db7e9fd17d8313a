; Two towers of three become one of six.
(define (problem six)
  (:domain blocks)
  (:objects a b c d e f)
  (:init (hand-empty)
         (clear e) (on e a) (on a c) (on-table c)
         (clear b) (on b f) (on f d) (on-table d))
  (:goal (and (on a b) (on b c) (on c d) (on d e) (on e f))))
