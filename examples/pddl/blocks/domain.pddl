; One hand rearranges towers of blocks on a table.
(define (domain blocks)
  (:requirements :strips)
  (:predicates (on ?block ?base) (on-table ?block) (clear ?block) (holding ?block) (hand-empty))
  (:action lift
    :parameters (?block)
    :precondition (and (hand-empty) (clear ?block) (on-table ?block))
    :effect (and (holding ?block) (not (hand-empty)) (not (clear ?block)) (not (on-table ?block))))
  (:action drop
    :parameters (?block)
    :precondition (holding ?block)
    :effect (and (hand-empty) (clear ?block) (on-table ?block) (not (holding ?block))))
  (:action unstack
    :parameters (?block ?base)
    :precondition (and (hand-empty) (clear ?block) (on ?block ?base))
    :effect (and (holding ?block) (clear ?base)
                 (not (hand-empty)) (not (clear ?block)) (not (on ?block ?base))))
  (:action stack
    :parameters (?block ?base)
    :precondition (and (holding ?block) (clear ?base))
    :effect (and (hand-empty) (clear ?block) (on ?block ?base)
                 (not (holding ?block)) (not (clear ?base)))))
