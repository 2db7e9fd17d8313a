; A van delivers parcels. Driving costs the road's length, and loading is free.
(define (domain courier)
  (:requirements :typing :action-costs)
  (:types town parcel)
  (:predicates (road ?from ?to - town) (van-at ?town - town)
               (at ?parcel - parcel ?town - town) (in-van ?parcel - parcel))
  (:functions (length ?from ?to - town) (total-cost))
  (:action drive
    :parameters (?from ?to - town)
    :precondition (and (van-at ?from) (road ?from ?to))
    :effect (and (van-at ?to) (not (van-at ?from)) (increase (total-cost) (length ?from ?to))))
  (:action load
    :parameters (?parcel - parcel ?town - town)
    :precondition (and (van-at ?town) (at ?parcel ?town))
    :effect (and (in-van ?parcel) (not (at ?parcel ?town))))
  (:action unload
    :parameters (?parcel - parcel ?town - town)
    :precondition (and (van-at ?town) (in-van ?parcel))
    :effect (and (at ?parcel ?town) (not (in-van ?parcel)))))
