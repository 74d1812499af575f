#ifndef MISTAKES_H
#define MISTAKES_H

struct Huge {
    char bytes[40000];
};

#endif
