; The pipes between the tank, the pond and the yard form a loop.
(define (problem garden)
  (:domain pipes)
  (:objects well tank pond yard beds cellar)
  (:init (spring well)
         (pipe well tank) (pipe tank pond) (pipe pond yard) (pipe yard tank)
         (pipe yard beds) (pipe pond cellar)
         (open yard tank) (open pond yard) (open pond cellar))
  (:goal (and (wet beds) (not (wet cellar)))))
