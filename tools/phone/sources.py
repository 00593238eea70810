"""The apps of a phone, under one name each however a forwarder or a person spells them."""

import unicodedata

_SPELLINGS = {
    "wechat": "微信 weixin com.tencent.mm com.tencent.xin",
    "wecom": "企业微信 com.tencent.wework",
    "qq": "com.tencent.mobileqq",
    "dingtalk": "钉钉 com.alibaba.android.rimet",
    "feishu": "飞书 lark com.ss.android.lark com.larksuite.suite",
    "alipay": "支付宝 com.eg.android.alipaygphone",
    "whatsapp": "com.whatsapp",
    "telegram": "org.telegram.messenger",
    "signal": "org.thoughtcrime.securesms",
    "sms": "短信 信息 messages com.android.mms com.google.android.apps.messaging com.samsung.android.messaging",
}
_NAMES = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings.split()}


def named(spelling: str) -> str:
    plain = unicodedata.normalize("NFKC", spelling).strip().casefold()[:100]
    return _NAMES.get(plain, plain)
