#ifndef COLOUR_HPP
#define COLOUR_HPP

namespace paint
{
template <class T, int Channels> struct Colour {
    T channels[Channels];
};
} // namespace paint

#endif
