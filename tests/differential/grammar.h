/* Random text from a grammar. A line of a grammar's file is `rule tag... | text`. In a text, $rule
 * stands for any of that rule's texts, and \n for a line end. A rule's name is lower-case, or one
 * capital letter. Deep inside a text, a rule takes its first text, which must lead to an end. */
#ifndef GRAMMAR_H
#define GRAMMAR_H

#include "check.h"

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

using Strings = std::vector<std::string>;

struct Production {
    std::string rule;
    Strings tags;
    std::string text;
};

using Grammar = std::vector<Production>;

Grammar read_grammar(const std::string &path);
std::string joined(const Strings &parts, const std::string &separator);
std::string replaced(std::string text, const std::string &from, const std::string &to);

/* Makes the random choices for one kernel. */
class Writer
{
  protected:
    Writer(const Grammar &grammar, uint64_t seed) : grammar(grammar), random(seed) {}

    const Grammar &grammar;
    std::set<std::string> tags;           /* a text is chosen only if all its tags are here */
    std::map<std::string, Strings> names; /* rules of this kernel alone */
    std::map<std::string, std::function<std::string()>> actions; /* rules that are code */

    std::string expand(const std::string &text, int depth = 0);

    void set_tag(const std::string &tag, bool holds)
    {
        holds ? void(tags.insert(tag)) : void(tags.erase(tag));
    }

    int between(int low, int high) { return int(random_between(&random, low, high)); }
    bool one_in(int times) { return between(1, times) == 1; }

    template <class List> auto pick(const List &list) -> decltype(*std::begin(list))
    {
        return std::begin(list)[between(0, int(std::size(list)) - 1)];
    }

    template <class T> T any_of(std::initializer_list<T> list) { return pick(list); }

    template <class T> void shuffle(std::vector<T> &list)
    {
        for (size_t n = list.size(); n > 1; n--)
            std::swap(list[n - 1], list[between(0, int(n - 1))]);
    }

  private:
    uint64_t random;

    Strings texts_of(const std::string &rule) const;
};

#endif
