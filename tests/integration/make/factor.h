/* A header that only scale.c includes. */
#define FACTOR 3
