#ifndef GUARDED_H
#define GUARDED_H
enum { JOIN(guarded, ROUND) };
#endif
