//! Clients and a server, on a virtual network and on loopback.
