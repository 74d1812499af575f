// The structs of device_types.cpp. NOLINTFILE
// clang-format off
typedef long double extended;
struct Cell { int before; extended sum[2]; int after; };
struct Outer { int n; Cell cells[2]; };
struct View { long double *history; double *y; };
template <class T> struct Base { T inherited; };
template <class T> struct Derived : Base<T> { int own; };
