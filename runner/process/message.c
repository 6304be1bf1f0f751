#include "runner/process/message.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>

/* A message is its size, which brings the descriptors, and then a serialised variant. */
typedef union descriptor_box {
    struct cmsghdr head;
    char bytes[CMSG_SPACE(CG_MOST_DESCRIPTORS * sizeof(int))];
} descriptor_box;

/* Sends or receives all of the message's parts, however many calls that takes. */
static bool transfer(int socket, struct msghdr *message, bool sends) {
    while (message->msg_iovlen) {
        ssize_t done = sends ? sendmsg(socket, message, MSG_NOSIGNAL)
                             : recvmsg(socket, message, MSG_CMSG_CLOEXEC);
        if (done < 0 && errno == EINTR)
            continue;
        if (done <= 0)
            return false;
        message->msg_control = NULL;
        message->msg_controllen = 0;
        for (; message->msg_iovlen && (size_t)done >= message->msg_iov->iov_len;
             message->msg_iovlen--)
            done -= (ssize_t)message->msg_iov++->iov_len;
        if (message->msg_iovlen)
            *message->msg_iov =
                (struct iovec){.iov_base = (char *)message->msg_iov->iov_base + done,
                               .iov_len = message->msg_iov->iov_len - (size_t)done};
    }
    return true;
}

bool cg_send(int socket, GVariant *value, const int *descriptors, int count) {
    g_autoptr(GVariant) boxed = g_variant_ref_sink(g_variant_new_variant(value));
    size_t size = g_variant_get_size(boxed), box_size = (size_t)count * sizeof(int);
    struct iovec parts[] = {{.iov_base = &size, .iov_len = sizeof size},
                            {.iov_base = (void *)g_variant_get_data(boxed), .iov_len = size}};
    descriptor_box box = {.bytes = {0}};
    box.head = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(box_size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    if (count)
        memcpy(CMSG_DATA(&box.head), descriptors, box_size);
    return transfer(socket,
                    &(struct msghdr){.msg_iov = parts,
                                     .msg_iovlen = G_N_ELEMENTS(parts),
                                     .msg_control = count ? &box : NULL,
                                     .msg_controllen = count ? CMSG_SPACE(box_size) : 0},
                    true);
}

GVariant *cg_receive(int socket, int *descriptors) {
    size_t size = 0;
    descriptor_box box = {.head.cmsg_len = CMSG_LEN(0)};
    struct iovec part = {.iov_base = &size, .iov_len = sizeof size};
    if (!transfer(socket,
                  &(struct msghdr){.msg_iov = &part,
                                   .msg_iovlen = 1,
                                   .msg_control = &box,
                                   .msg_controllen = sizeof box},
                  false))
        return NULL;
    if (descriptors) {
        size_t box_size = box.head.cmsg_len - CMSG_LEN(0);
        memcpy(descriptors, CMSG_DATA(&box.head), box_size);
        descriptors[box_size / sizeof(int)] = -1;
    }
    void *data = g_malloc(size);
    g_autoptr(GVariant) boxed = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE_VARIANT, data, size, TRUE, g_free, data));
    part = (struct iovec){.iov_base = data, .iov_len = size};
    return transfer(socket, &(struct msghdr){.msg_iov = &part, .msg_iovlen = 1}, false)
               ? g_variant_get_variant(boxed)
               : NULL;
}

GVariant *cg_bytes_value(const void *bytes, size_t size) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, size, 1);
}

const void *cg_bytes_at(GVariant *container, size_t index, size_t *size) {
    g_autoptr(GVariant) child = g_variant_get_child_value(container, index);
    const void *bytes = g_variant_get_fixed_array(child, size, 1);
    return bytes ? bytes : "";
}
