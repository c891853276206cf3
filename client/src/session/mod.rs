//! A client's side of the protocol, as a state machine.
