/* An index of the user's files before preprocessing: their tokens, their #if groups, and what
 * defines each name. A group runs from an #if to its #endif, and has a branch for each condition
 * and for #else.
 *
 * libclang's tree holds only the branches that it took. This index holds the skipped ones too, so
 * it can tell what another compiler, or other flags, could make of the same text. */
#ifndef KGEN_MACROS_RAW_SOURCES_H
#define KGEN_MACROS_RAW_SOURCES_H

#include "clang/unit.h"

typedef struct RawFile RawFile;
typedef struct Group Group;

/* Whether something may differ between the host's pass and the device's. */
typedef enum { SIDE_DEPENDENCE_UNKNOWN, SAME_ON_BOTH_SIDES, DIFFERS_BY_SIDE } SideDependence;

/* The tokens from `start` up to `end`. */
typedef struct {
    RawFile *file;
    size_t start, end;
} TokenRange;

typedef struct {
    Group *group;
    size_t directive; /* its #if, #elif or #else */
    TokenRange text;
    bool is_taken, is_skipped; /* both, if two inclusions chose differently */
    unsigned platforms;        /* for platforms.c: a bit for each that takes it */
} Branch;

/* From an #if to its #endif. */
struct Group {
    RawFile *file;
    Branch *parent; /* in the same file, or NULL */
    LIST(Branch *) branches;
    size_t time;                    /* counts directives in the order that they are read */
    bool looks_like_guard;          /* `#ifndef X`, `#define X`, and no #else */
    size_t visit;                   /* for reach.c */
    unsigned platforms;             /* for platforms.c: a bit for each that takes a branch */
    SideDependence side_dependence; /* for checks.c */
    struct Checks *checks;          /* for checks.c */
    struct Hazard *hazard;          /* for hazards.c */
};

struct RawFile {
    Source source;
    bool is_library;
    int inclusions;         /* 0 if only skipped branches include it */
    int *skips;             /* for each token, the inclusions that skipped it */
    Branch **branches;      /* for each token, the innermost; NULL until the file is scanned */
    RawFile **included;     /* for each token that opens an #include */
    const char **scopes;    /* for each token, its outermost namespace, if that is known */
    LIST(TokenRange) sites; /* the #includes of it */
    unsigned platforms;     /* for platforms.c: a bit for each that includes it */
    SideDependence side_dependence; /* for checks.c */
    size_t visit, unread_visit;     /* for reach.c */
};

/* A #define or an #undef. */
typedef struct {
    TokenRange body; /* with its parameters */
    size_t time;
    bool defines, is_skipped;
} MacroChange;

/* Who defined a macro, apart from the user's files. */
typedef enum { FROM_NOWHERE, FROM_COMPILER, FROM_FLAG, FROM_LIBRARY } MacroOrigin;

typedef enum {
    DECLARES_VALUE, /* a variable, an enum or another name for a type */
    DECLARES_CLASS,
    DECLARES_FUNCTION
} DeclarationKind;

typedef struct {
    TokenRange text;
    DeclarationKind kind;
    CXCursor cursor;
    bool is_member;
    enum { CONSTEXPR_UNKNOWN, CONSTEXPR_NO, CONSTEXPR_YES } constness; /* for reach.c */
} NamedText;

typedef struct {
    Branch *branch;
    TokenRange
        text; /* from its name to the end of the branch, or of the header that that includes */
} SkippedDeclaration;

typedef LIST(TokenRange) TokenRanges;

typedef struct Name {
    const char *text;
    LIST(MacroChange) changes;
    MacroOrigin origin;
    bool is_global_in_library; /* declared there, outside any namespace or class */
    CXCursor outer_definition; /* if it has an origin */
    LIST(NamedText) declarations;
    LIST(SkippedDeclaration) skipped_declarations;
    struct Hazard *hazard;          /* for hazards.c: of all that it stands for */
    LIST(struct Name *) users;      /* the same: the names whose texts hold it */
    SideDependence side_dependence; /* for checks.c */
    size_t visit, tested_visit;     /* for reach.c */
} Name;

typedef struct {
    const Unit *unit;
    RawFile *input;
    Map files;             /* by resolved path */
    LIST(RawFile *) roots; /* that no other of them includes, in the order of reading */
    LIST(Group *) groups;
    Map functions; /* by the place of its name, the TokenRanges of a function's declarations */
    Map callees;   /* for reach.c */
    Map effects;   /* for hazards.c: of each word */
    Map names_by_text;
    LIST(Name *) names; /* those of the user's files */
    Name unnamed;       /* what needs no name to take effect: operators, `using`, #pragma pack */
    bool has_hazards;   /* for hazards.c: whether the names have theirs yet */
    bool has_choices;   /* some group is not an include guard */
    bool has_libraries;
    bool extends_library; /* the user's files open one of its namespaces */
    unsigned replayed_platforms, differing_platforms; /* for platforms.c */
    size_t time, visits;
} RawSources;

/* From the unit's latest parse. `libraries` (libraries.h) count as the user's files too. */
RawSources *read_raw_sources(const Unit *unit, Map libraries);
bool is_in_raw_sources(const RawSources *sources, CXSourceLocation location);
/* NULL if nothing defines it. */
Name *find_name(const RawSources *sources, const char *text);
Name *add_name(RawSources *sources, const char *text);
/* NULL if it is a library's. */
RawFile *raw_file_of(const RawSources *sources, CXFile file);

/* A key for `functions`. */
const char *place_key(Location where);

const char *word_at(const RawFile *file, size_t index);
bool is_token_skipped(const RawFile *file, size_t index);
/* What follows the name of the directive that opens there. */
TokenRange operands_of(RawFile *file, size_t directive);
/* The declaration with which the text starts: up to its `;`, or to the end of its braces. */
TokenRange extent_from(TokenRange text);
/* The innermost branch around the token, include guards apart; NULL if there is none. */
Branch *branch_around(const RawFile *file, size_t index);

#endif
