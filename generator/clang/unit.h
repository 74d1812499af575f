/* A Unit is INPUT with all that is needed to parse it, and the latest parse. After each parse, one
 * walk over libclang's tree lists the user's declarations, macros and includes.
 *
 * The text that libclang reads is INPUT with probes spliced in. Every offset and Location that
 * these functions return refers to INPUT as the user wrote it. */
#ifndef KGEN_UNIT_H
#define KGEN_UNIT_H

#include "model.h"
#include "options.h"
#include "support/embedded.h"
#include "support/map.h"
#include "clang/cursor_map.h"
#include "clang/cursor_names.h"
#include "clang/cursor_types.h"
#include "clang/source.h"

/* The architecture that a parse pretends to compile for; see clang/targets.h. */
typedef struct {
    const char *architecture;
    int warp_size;
    bool is_first;
} Target;

typedef enum {
    PRELUDE_C,      /* none: the parse is as C, for clang/prepare */
    PRELUDE_BARE,   /* <kgen.h> and the marks */
    PRELUDE_LIGHT,  /* the cpu backend's headers, less the special functions of <cmath> */
    PRELUDE_WHOLE,  /* the cpu backend's headers */
    PRELUDE_TOOLKIT /* the vendor's headers */
} Prelude;

/* Text that is spliced into INPUT for the parse; see clang/probes.h. */
typedef struct {
    size_t offset; /* where in INPUT it goes */
    const char *text;
    bool is_parsed;
    Span spliced; /* in the parsed text */
    CXCursor function;
    const char *error;
    bool is_edit; /* not a probe, but text that the compiler gets too; see Edit for the rest */
    size_t encloses, number;
} Probe;

typedef struct {
    CXCursor cursor;
    Span span; /* widened to whole macro calls */
} Declaration;

typedef struct {
    CXCursor cursor;
    Span span;
} MacroCall;

/* Text that an #if has left out. */
typedef struct {
    Span span;
} SkippedText;

typedef LIST(SkippedText) SkippedTexts;

typedef struct {
    CXCursor cursor;
    CXFile from, file; /* file is NULL if it was not found */
    const char *name;  /* as written, without quotes or brackets */
    const char *path;  /* of the file */
    bool is_angled;
    bool is_written_by_user, is_system;
} Include;

/* See clang/header_copies.h. */
typedef struct {
    Source source; /* as libclang reads it next; no tokens until then */
    Edits edits;   /* that only the compiler sees */
    bool is_changed, is_copied;
    bool is_repeated; /* it has no include guard */
} UserHeader;

typedef LIST(UserHeader *) UserHeaders;

/* See clang/complex.h. */
typedef struct {
    bool is_reached;       /* a kernel uses a built-in complex type */
    bool is_respelled;     /* the parse uses the class */
    bool replaces_library; /* and kgen's <complex.h> */
    bool is_in_c;
    bool converts_to_real; /* without a cast */
} ComplexState;

/* What clang/prepare has done to INPUT. */
typedef struct {
    Map loops;                     /* OutlinedLoops, by their kernels' names */
    Map old_names;                 /* see clang/prepare/names.h */
    Map row_ranks;                 /* see clang/prepare/arrays.h */
    const char *host_source;       /* or NULL */
    LIST(Dependency) dependencies; /* of the parse as C */
    Reason not_c;                  /* why the host code is compiled as C++ */
} Preparation;

/* Starts the name by which the device's copy of INPUT reaches a static variable of the host's. */
#define SHARED_STATIC_PREFIX "kgen_static_"

typedef struct {
    const Options *options;
    Preparation preparation;
    bool has_loop_in_place;                   /* the text still has a `#pragma kgen for` */
    void (*find_widths)(Functions functions); /* see clang/read.h */
    Source source;
    Target target;
    Prelude prelude;
    Strings early_includes;  /* system headers to read before INPUT */
    bool is_written_for_hip; /* as a lighter prelude found */
    LIST(Probe *) probes;
    Map probes_by_text;
    struct { /* for c/conversions.h */
        bool has_support;
        bool knows_reach; /* a parse has shown which #if groups the code needs */
        Strings functions, macros, renamed, undefined, includes; /* see c_support.tmpl */
        Map written;
        Map kept_cxx;      /* see c/branches.c */
        Location own_bool; /* see c/own_bool.h; no file unless a kernel uses one */
        Map typed_names;   /* see c/skipped_branches.h */
        Map unconverted;   /* by name, the Kernels that were read before any conversion */
    } c;
    ComplexState complex;
    struct { /* for header_copies.h */
        UserHeaders all;
        Map by_path;
        size_t changes;
    } headers;
    CXIndex index;

    Strings guesses; /* the built-ins that the prelude declares; see clang/built_ins.h */
    Map tried_guesses;

    struct Parsed {
        CXTranslationUnit tu;
        CXFile input;
        LIST(Probe *) splices;          /* in the order of the text */
        LIST(Declaration) declarations; /* INPUT's, at namespace scope, in order */
        LIST(MacroCall) macro_calls;    /* INPUT's, outermost only, in order */
        SkippedTexts skipped;
        Cursors functions;             /* all that the user's files declare, members too */
        Cursors variables;             /* likewise, but not those inside functions */
        struct CallGraph *call_graph;  /* for lower/indirect_calls.c */
        struct Expansions *expansions; /* for expansions.c */
        LIST(Include) includes;
        UserHeaders *editable;     /* for header_copies.c */
        Edits edits;               /* to INPUT, from add_edit() */
        Map macros;                /* the user's, by name: a CXCursor */
        Cursors macro_definitions; /* the user's, in order */
        Map *shown_paths;          /* of the headers that messages may name, by libclang's name */
        CursorMap long_doubles;    /* what clang/device_types.c found in each class */
        Strings undeclared, misguessed; /* from here, for built_ins.c */
        CursorMap tolerated;
    } parsed;
} Unit;

typedef struct {
    const char *text; /* "" if there is none */
    CXSourceLocation start, end;
} WrittenToken;

/* Replaces the previous parse. False, with a message, if libclang could not parse at all. */
bool parse_unit(Unit *unit);
void close_unit(Unit *unit);

/* The name as the user wrote it, even if clang/prepare has renamed it. */
const char *written_name(const Unit *unit, CXCursor cursor);
/* The same for each name in a text. */
const char *written_text(const Unit *unit, const char *text);
bool is_c_input(const Unit *unit);
CXFile file_of(CXSourceLocation location);
CXFile file_of_cursor(CXCursor cursor);
/* The location of the outermost macro call around this one; or else this one. */
CXSourceLocation where_expanded(const Unit *unit, CXSourceLocation location);
/* "" for no file. */
const char *path_of(CXFile file);
bool is_in_input(const Unit *unit, CXCursor cursor);
/* In a system header, the toolkit or kgen's own headers. */
bool is_in_library(CXSourceLocation location);
bool is_library_cursor(CXCursor cursor);
bool is_system_file(const Unit *unit, CXFile file);
bool is_embedded_file(CXFile file);
Location location_at(const Unit *unit, CXSourceLocation location);
Location location_of(const Unit *unit, CXCursor cursor);
/* The offset in its file. Inside a macro, that of the outermost call. */
size_t offset_at(const Unit *unit, CXSourceLocation location);
/* Converts an offset in the parsed text, which has probes, to one in INPUT. */
size_t offset_in_input(const Unit *unit, size_t parsed_offset);
Span span_of(const Unit *unit, CXCursor cursor);
Probe *probe_at(const Unit *unit, CXSourceLocation location);
const MacroCall *macro_call_at(const Unit *unit, size_t offset);
bool is_skipped(const Unit *unit, size_t offset);
SkippedTexts find_skipped_texts(const Unit *unit, CXFile file);
/* The token that starts there, where it is written: in a macro, that may be in its #define. */
WrittenToken token_at(const Unit *unit, CXSourceLocation location);
/* The cursor's tokens as written: macros are not expanded. */
Strings tokens_of(const Unit *unit, CXCursor cursor);
/* Each of the tokens once, with those of the user's macros that they name, and so on. */
Strings with_macros(const Unit *unit, Strings tokens);
/* The text that the offsets of span_of() refer to; NULL if the cursor is in no file. */
const char *text_of_file(const Unit *unit, CXCursor cursor);

#endif
