/* Reads a grammar's file, and expands its rules at random. grammar.h describes the file. */
#include "grammar.h"

#include <algorithm>
#include <fstream>
#include <sstream>

using std::string;

Grammar read_grammar(const string &path)
{
    Grammar grammar;
    std::ifstream file(path);
    for (string line; getline(file, line);) {
        if (line.empty() || line[0] == '#')
            continue;
        const size_t bar = line.find(" | ");
        Production production = {"", {}, replaced(line.substr(bar + 3), "\\n", "\n")};
        std::istringstream head(line.substr(0, bar));
        head >> production.rule;
        for (string tag; head >> tag;)
            production.tags.push_back(tag);
        grammar.push_back(production);
    }
    return grammar;
}

string joined(const Strings &parts, const string &separator)
{
    string text;
    for (const string &part : parts)
        text += (text.empty() ? "" : separator) + part;
    return text;
}

string replaced(string text, const string &from, const string &to)
{
    for (size_t at = 0; (at = text.find(from, at)) != string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

/* Where the rule whose `$` is at `start` ends. */
static size_t end_of_rule(const string &text, size_t start)
{
    size_t end = start + 2;
    while (islower(text[start + 1]) && (islower(text[end]) || text[end] == '_'))
        end++;
    return end;
}

static bool uses_rule(const string &text, const string &rule)
{
    for (size_t at = 0; (at = text.find('$' + rule, at)) != string::npos; at++)
        if (end_of_rule(text, at) == at + 1 + rule.size())
            return true;
    return false;
}

Strings Writer::texts_of(const string &rule) const
{
    if (names.count(rule))
        return names.at(rule);
    Strings texts;
    for (const Production &production : grammar)
        if (production.rule == rule && std::all_of(production.tags.begin(), production.tags.end(),
                                                   [&](auto &tag) { return tags.count(tag); }))
            texts.push_back(production.text);
    if (!CHECK_THAT(!texts.empty(), "the grammar has no text for $%s", rule.c_str()))
        exit(EXIT_FAILURE);
    return texts;
}

string Writer::expand(const string &text, int depth)
{
    enum { DEEPEST_RECURSION = 3, DEEPEST_CHOICE = 10 };
    const size_t start = text.find('$');
    if (start == string::npos)
        return text;
    const size_t end = end_of_rule(text, start);
    const string rule = text.substr(start + 1, end - start - 1);
    string choice;
    if (actions.count(rule)) {
        choice = actions[rule]();
    } else {
        const Strings choices = texts_of(rule);
        do
            choice = depth < DEEPEST_CHOICE ? pick(choices) : choices[0];
        while (depth >= DEEPEST_RECURSION && uses_rule(choice, rule));
        choice = expand(choice, depth + 1);
    }
    return text.substr(0, start) + choice + expand(text.substr(end), depth);
}
