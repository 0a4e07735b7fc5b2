#include "support/samples.hpp"

#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>
#include <fstream>
#include <nlohmann/json.hpp>

namespace talus {

std::vector<Sample> samples_of_kind(const std::string& kind) {
    const char* chosen =
        std::getenv("TALUS_SAMPLES");  // NOLINT(concurrency-mt-unsafe): never set here
    const std::filesystem::path folder = chosen != nullptr ? chosen : TALUS_DEFAULT_SAMPLES;
    std::vector<nlohmann::json> entries;
    for (const char* name : {"expected.json", "expected-builds.json"}) {
        std::ifstream answers(folder / name);
        if (!answers) continue;
        for (const auto& entry : nlohmann::json::parse(answers)) entries.push_back(entry);
    }
    std::vector<Sample> samples;
    for (const auto& entry : entries) {
        if (entry.at("kind") != kind) continue;
        Sample& sample =
            samples.emplace_back(Sample{folder / entry.at("file").get<std::string>(), {}, {}});
        const auto expected = entry.at("expected").flatten();
        for (const auto& item : expected.items()) {
            if (item.value().is_number()) sample.numbers[item.key()] = item.value().get<double>();
            if (item.value().is_string())
                sample.texts[item.key()] = item.value().get<std::string>();
        }
    }
    return samples;
}

std::string sha256(ByteSpan bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(bytes.data(), bytes.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace talus
