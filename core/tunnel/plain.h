/* The plain twin of the tunnel's table and route: slow, obvious, and sharing no logic with them. */
#ifndef CG_CORE_TUNNEL_PLAIN_H
#define CG_CORE_TUNNEL_PLAIN_H

#include "core/tunnel/rooms.h"

/* As cg_tunnel_route. Unless `path` is NULL it gets the room entered in each turn, and needs
 * space for every room of the grid. */
cg_route cg_tunnel_route_plain(cg_rooms rooms, cg_indy start, int exit_x, cg_point *path);

#endif
