/* A known series of launches, for the script to find in the output of KGEN_PROFILE and KGEN_DEBUG.
 */
#include "recorder.h"

void test_instrumentation(void)
{
    kgen_kernel kernel = test_kernel(1, &plain_variant, 1);
    kgen_stream stream = NULL;
    kgen_graph graph = NULL;
    REQUIRE_OK(kgen_stream_create(&stream));
    for (int n = 0; n < 3000; n++)
        CHECK_OK(launch_upto(&kernel, stream, 1000));
    CHECK(recorder.live_events < 3000);

    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_OK(launch_upto(&kernel, stream, 1000));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_destroy(graph));

    const char *debug = getenv("KGEN_DEBUG");
    const kgen_status fault = debug && *debug == '1' ? KGEN_ERROR_BACKEND : KGEN_OK;
    recorder.launches_fault = true;
    kernel.name = "culprit";
    CHECK_STATUS(launch_upto(&kernel, stream, 1), fault);
    kernel.name = "bystander";
    CHECK_STATUS(launch_upto(&kernel, stream, 1), fault);
}
