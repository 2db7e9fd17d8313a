; Pressing a lamp switches every lamp that it is wired to. The effects are conditional.
(define (domain lamps)
  (:requirements :adl)
  (:predicates (lit ?lamp) (wired ?lamp ?other))
  (:action press
    :parameters (?lamp)
    :effect (forall (?other)
              (and (when (and (wired ?lamp ?other) (lit ?other)) (not (lit ?other)))
                   (when (and (wired ?lamp ?other) (not (lit ?other))) (lit ?other))))))
