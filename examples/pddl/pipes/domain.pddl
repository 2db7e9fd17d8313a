; Water flows from a spring through open pipes. An axiom says which places are wet.
(define (domain pipes)
  (:requirements :adl :derived-predicates)
  (:predicates (spring ?place) (pipe ?from ?to) (open ?from ?to) (wet ?place))
  (:derived (wet ?place)
    (or (spring ?place) (exists (?from) (and (wet ?from) (open ?from ?place)))))
  (:action open
    :parameters (?from ?to)
    :precondition (and (pipe ?from ?to) (not (open ?from ?to)))
    :effect (open ?from ?to))
  (:action shut
    :parameters (?from ?to)
    :precondition (open ?from ?to)
    :effect (not (open ?from ?to))))
